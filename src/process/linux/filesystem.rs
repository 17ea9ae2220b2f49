//! Landlock: which files a program may open.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};

use landlock::AccessFs::{self, ReadDir, ReadFile, WriteFile};
use landlock::{ABI, Access, AccessNet, BitFlags, PathBeneath, PathFd, Scope, make_bitflags};
use landlock::{Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError};
use libc::{SYS_landlock_add_rule, SYS_landlock_create_ruleset, SYS_landlock_restrict_self};
use rustix::fs::{Mode, OFlags};

use super::errno::checked;
use crate::process::launch::{Launch, Role};

/// Older kernels enforce as much of it as they know.
const NEWEST: ABI = ABI::V6;
// `LANDLOCK_CREATE_RULESET_VERSION` and `LANDLOCK_RULE_PATH_BENEATH`.
const ASK_VERSION: u32 = 1;
const PATH_BENEATH: u32 = 1;

pub fn is_available() -> bool {
    // SAFETY: with this flag the call only reports a version, and reads no memory.
    unsafe { libc::syscall(SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) > 0 }
}

pub struct FileRules(Vec<(PathFd, BitFlags<AccessFs>)>);

impl FileRules {
    pub fn new(launch: &Launch) -> Self {
        let mut own_folder = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | RemoveFile});
        if launch.role == Role::Compiler {
            own_folder |= make_bitflags!(AccessFs::{MakeDir | RemoveDir | Refer | Execute});
        }
        let always = [
            (".", own_folder),
            ("/dev/null", ReadFile | WriteFile),
            ("/dev/urandom", ReadFile.into()),
            ("/dev/random", ReadFile.into()),
            ("/dev/zero", ReadFile.into()),
            // Runtimes size their caches and thread pools by these.
            ("/proc/cpuinfo", ReadFile.into()),
            ("/sys/devices/system/cpu", ReadFile | ReadDir),
        ];
        let mut rules = Vec::from(always.map(|(path, access)| (OsStr::new(path), access)));
        let read = AccessFs::from_read(NEWEST);
        rules.extend(launch.readable.iter().map(|path| (path.as_os_str(), read)));
        let open = |(path, access)| Some((PathFd::new(path).ok()?, access));
        Self(rules.into_iter().filter_map(open).collect())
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
        let ruleset = build().map_err(io::Error::other)?;
        ruleset.ok_or_else(|| io::Error::other("Landlock made no ruleset"))
    }
}

/// Confines the calling process, leaving it its own `/proc/self`. It does not allocate.
pub fn enforce(ruleset: BorrowedFd) -> io::Result<()> {
    /// The access that is allowed, and the folder.
    #[repr(C, packed)]
    struct PathBeneathAttr(u64, i32);

    let ruleset = ruleset.as_raw_fd();
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    if let Ok(own) = rustix::fs::open(c"/proc/self", flags, Mode::empty()) {
        let rule = PathBeneathAttr((ReadFile | ReadDir).bits(), own.as_raw_fd());
        // SAFETY: `rule` has the kernel's layout and outlives the call. Failing only allows less.
        unsafe { libc::syscall(SYS_landlock_add_rule, ruleset, PATH_BENEATH, &rule, 0) };
    }
    // SAFETY: the call takes a descriptor and no pointer.
    checked(unsafe { libc::syscall(SYS_landlock_restrict_self, ruleset, 0) }).map(drop)
}
