//! Puts empty folders over the tests, in a mount namespace of the supervisor's own.
//!
//! Landlock keeps a program from opening a file, but not from asking for its size, and the size of
//! an answer can tell `YES` from `NO`.

use std::ffi::{CStr, CString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::{Mode, OFlags};
use rustix::process::{getegid, geteuid};

use super::errno::checked;
use crate::process::launch::Launch;

/// No cover takes in one of these, or all that is around it.
const SYSTEM_PATHS: [&str; 4] = ["/dev/null", "/etc/ld.so.cache", "/proc", "/sys"];

/// Some systems let a process enter a namespace, and then do nothing there. So a child tries it.
pub fn is_allowed() -> bool {
    let own_ids = own_ids();
    let mut trial = Command::new("/");
    let attempt = move || {
        enter_namespace(&own_ids)?;
        mount(c"tmpfs", c"/proc", 0)?;
        // SAFETY: ends the child, which has nothing to clean up.
        unsafe { libc::_exit(0) }
    };
    // SAFETY: between fork and exit the child makes only system calls, on short paths that need
    // no allocation.
    unsafe { trial.pre_exec(attempt) };
    trial.status().is_ok_and(|status| status.success())
}

pub fn hide(hidden: &[PathBuf], launch: &Launch) -> io::Result<()> {
    let work_folder = std::env::current_dir()?;
    let mut needed = Vec::from_iter(launch.readable.iter().map(Path::new));
    needed.push(&work_folder);
    let mut covers = Vec::from_iter(hidden.iter().map(|folder| widest_cover(folder, &needed)));
    covers.sort();
    covers.dedup_by(|inner, outer| inner.starts_with(outer));

    enter_namespace(&own_ids())?;
    for folder in covers {
        let beneath = needed.iter().filter(|it| it.starts_with(folder));
        let open = |path| rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        let kept = Vec::from_iter(beneath.filter_map(|&path| Some((path, open(path).ok()?))));
        match mount(c"tmpfs", &c_path(folder)?, 0) {
            // It has been deleted since.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => continue,
            covered => covered?,
        }
        kept.iter().try_for_each(|(path, it)| restore(path, it))?;
    }
    // From the old one, `..` would lead beneath the cover.
    std::env::set_current_dir(work_folder)
}

/// The highest folder around `hidden` that holds nothing that is needed, since copies of the tests
/// are often near them.
fn widest_cover<'a>(hidden: &'a Path, needed: &[&Path]) -> &'a Path {
    let is_spare = |folder: &&Path| {
        let mut paths = needed.iter().copied().chain(SYSTEM_PATHS.map(Path::new));
        !paths.any(|it| it.starts_with(folder) || folder.starts_with(it))
    };
    let spare = hidden.ancestors().take_while(is_spare);
    spare.last().unwrap_or(hidden)
}

/// `flags` that bind or change a mount make the kernel ignore the kind and the size.
fn mount(source: &CStr, target: &CStr, flags: libc::c_ulong) -> io::Result<()> {
    let kind = c"tmpfs".as_ptr();
    let size = c"size=64k".as_ptr().cast();
    // SAFETY: each pointer is to a string that outlives the call.
    checked(unsafe { libc::mount(source.as_ptr(), target.as_ptr(), kind, flags, size) }).map(drop)
}

fn c_path(path: &Path) -> io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_encoded_bytes())?)
}

/// Brings back what was opened before it was covered.
fn restore(path: &Path, opened: &OwnedFd) -> io::Result<()> {
    let original = PathBuf::from(format!("/proc/self/fd/{}", opened.as_raw_fd()));
    if original.is_dir() {
        fs::create_dir_all(path)?;
    } else if !path.exists() {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create(path)?;
    }
    let flags = libc::MS_BIND | libc::MS_REC;
    mount(&c_path(&original)?, &c_path(path)?, flags)
}

/// The lines that map this user and this group to themselves.
fn own_ids() -> [String; 2] {
    [geteuid().as_raw(), getegid().as_raw()].map(|id| format!("{id} {id} 1"))
}

fn enter_namespace([user, group]: &[String; 2]) -> io::Result<()> {
    // SAFETY: the caller has one thread, and the calls take no pointer.
    let unshare = |flags| checked(unsafe { libc::unshare(flags) });
    // Root needs no user namespace, and in one would lose its access to other users' files.
    if unshare(libc::CLONE_NEWNS).is_err() {
        unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", user)?;
        fs::write("/proc/self/gid_map", group)?;
    }
    // So that no cover reaches the rest of the system.
    mount(c"none", c"/", libc::MS_PRIVATE | libc::MS_REC)
}
