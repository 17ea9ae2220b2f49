//! Landlock: which files a program may open.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::fs::{Mode, OFlags};

use crate::process::launch::{Launch, Role};

/// Older kernels enforce as much of it as they know.
const NEWEST: ABI = ABI::V6;
const LANDLOCK_RULE_PATH_BENEATH: u32 = 1;

pub struct FileRules(Vec<(PathFd, BitFlags<AccessFs>)>);

impl FileRules {
    pub fn new(launch: &Launch) -> Self {
        let mut own_folder = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | RemoveFile});
        if launch.role == Role::Compiler {
            own_folder |= make_bitflags!(AccessFs::{MakeDir | RemoveDir | Refer | Execute});
        }
        let always = [
            (".", own_folder),
            ("/dev/null", AccessFs::ReadFile | AccessFs::WriteFile),
            ("/dev/urandom", AccessFs::ReadFile.into()),
            ("/dev/random", AccessFs::ReadFile.into()),
            ("/dev/zero", AccessFs::ReadFile.into()),
            // Runtimes size their caches and thread pools by these.
            ("/proc/cpuinfo", AccessFs::ReadFile.into()),
            (
                "/sys/devices/system/cpu",
                AccessFs::ReadFile | AccessFs::ReadDir,
            ),
        ];
        let always = always.map(|(path, access)| (OsStr::new(path), access));
        let readable = launch
            .readable
            .iter()
            .map(|path| (path.as_os_str(), AccessFs::from_read(NEWEST)));
        let opened = always
            .into_iter()
            .chain(readable)
            .filter_map(|(path, access)| Some((PathFd::new(path).ok()?, access)));
        Self(opened.collect())
    }

    /// Made anew for each run, because `/dev/stdin` and `/proc/self` differ each time.
    pub fn ruleset(&self, stdin: BorrowedFd) -> io::Result<OwnedFd> {
        let build = || -> Result<Option<OwnedFd>, RulesetError> {
            let mut ruleset = Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?;
            for (path, access) in &self.0 {
                ruleset = ruleset.add_rule(PathBeneath::new(path, *access))?;
            }
            // Refused for a pipe or a memory file, which Landlock leaves open anyway.
            let _ = (&mut ruleset).add_rule(PathBeneath::new(stdin, AccessFs::ReadFile));
            Ok(ruleset.into())
        };
        build()
            .map_err(io::Error::other)?
            .ok_or_else(|| io::Error::other("Landlock made no ruleset"))
    }
}

/// Confines the calling process, leaving it its own `/proc/self`. It does not allocate.
pub fn enforce(ruleset: BorrowedFd) -> io::Result<()> {
    #[repr(C, packed)]
    struct PathBeneathAttr {
        allowed_access: u64,
        parent_fd: i32,
    }
    if let Ok(own) = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
    {
        let rule = PathBeneathAttr {
            allowed_access: (AccessFs::ReadFile | AccessFs::ReadDir).bits(),
            parent_fd: own.as_raw_fd(),
        };
        // SAFETY: `rule` has the kernel's layout and outlives the call. Failing only allows less.
        unsafe {
            libc::syscall(
                libc::SYS_landlock_add_rule,
                ruleset.as_raw_fd(),
                LANDLOCK_RULE_PATH_BENEATH,
                &raw const rule,
                0,
            )
        };
    }
    // SAFETY: the call takes a descriptor and no pointer.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
