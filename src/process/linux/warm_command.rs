//! From the command that runs a program cold to the one that starts its server.

use super::syscalls;
use crate::process::launch::Launch;
use crate::process::warm::WarmStart;

const PYTHON_SERVER: &str = include_str!("../warm/fork_server.py");

impl WarmStart {
    /// `None` if the command is not in the usual form for its language.
    pub(super) fn server_launch(&self, cold: &Launch) -> Option<Launch> {
        let mut launch = cold.clone();
        launch.command = match (self, &cold.command[..]) {
            (Self::Stub, _) => return Some(launch),
            (Self::Python, [python @ .., script])
                if script.as_encoded_bytes().starts_with(b"/") =>
            {
                let filter = match cold.has_seccomp() {
                    true => syscalls::for_forked_child().to_hex(),
                    false => String::new(),
                };
                let calls = [libc::SYS_clone, libc::SYS_seccomp].map(|it| it.to_string().into());
                let server = ["-c".into(), PYTHON_SERVER.into()];
                [python, &server, &calls, &[filter.into(), script.clone()]].concat()
            }
            (Self::Jvm(classes), [java @ .., option, folder, class]) if option == "-cp" => {
                let server = [option.clone(), classes.clone(), "MinijudgeServer".into()];
                [java, &server, &[folder.clone(), class.clone()]].concat()
            }
            _ => return None,
        };
        Some(launch)
    }

    pub(super) fn forks(&self) -> bool {
        !matches!(self, Self::Jvm(_))
    }
}
