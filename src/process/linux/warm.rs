//! Keeps a warm server going for a supervisor, for as long as that pays.

use std::fs::File;
use std::io;
use std::path::Path;

use super::streams::reopened;
use super::syscalls;
use super::warm_server::{Server, Streams};
use crate::process::launch::{Launch, Request, Usage};
use crate::process::monitor::Monitor;
use crate::process::warm::WarmStart;

const PYTHON_SERVER: &str = include_str!("../warm/fork_server.py");
/// A server that must be started again after every few runs is slower than none.
const COST_OF_A_START: u64 = 4;

pub struct Warm {
    kind: WarmStart,
    /// The server's. Absent if the program's command is not in the usual form for its language.
    launch: Option<Launch>,
    streams: Streams,
    server: Option<Server>,
    /// Each run earns one, and each start of a server costs `COST_OF_A_START`.
    credit: u64,
}

impl Warm {
    pub fn new(kind: WarmStart, cold: &Launch, [stdin, stdout]: [File; 2]) -> io::Result<Self> {
        Ok(Self {
            launch: server_launch(&kind, cold.clone()),
            kind,
            streams: Streams {
                stdin: reopened(&stdin)?,
                stdout,
                stderr: io::pipe()?,
            },
            server: None,
            credit: 5 * COST_OF_A_START,
        })
    }

    /// `None` means that this run and all later ones must be cold.
    pub fn run(&mut self, request: &Request, monitor: &mut Monitor) -> Option<Usage> {
        let mut server = match self.server.take().filter(|it| it.can_serve(request)) {
            Some(server) => server,
            None => {
                self.credit = self.credit.checked_sub(COST_OF_A_START)?;
                Server::start(&self.kind, self.launch.as_ref()?, request, &self.streams).ok()?
            }
        };
        let usage = server.run(request, &self.streams, monitor).ok()?;
        self.server = Some(server);
        self.credit += 1;
        Some(usage)
    }
}

fn server_launch(kind: &WarmStart, cold: Launch) -> Option<Launch> {
    let command = match (kind, &cold.command[..]) {
        (WarmStart::Stub, command) => command.to_vec(),
        (WarmStart::Python, [python @ .., script]) if Path::new(script).is_absolute() => {
            let filter = (cold.layers().seccomp).then(|| syscalls::for_forked_child().to_hex());
            let filter = filter.unwrap_or_default().into();
            let calls = [libc::SYS_clone, libc::SYS_seccomp].map(|it| it.to_string().into());
            let server = ["-c".into(), PYTHON_SERVER.into()];
            [python, &server, &calls, &[filter, script.clone()]].concat()
        }
        (WarmStart::Jvm(classes), [java @ .., option, folder, class]) if option == "-cp" => {
            let server = [option.clone(), classes.clone(), "MinijudgeServer".into()];
            [java, &server, &[folder.clone(), class.clone()]].concat()
        }
        _ => return None,
    };
    Some(Launch { command, ..cold })
}
