//! Keeps a warm server going for a supervisor, for as long as that pays.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

use super::warm_server::{Server, SharedStreams};
use crate::process::launch::{Launch, Request, Usage};
use crate::process::running::Watch;
use crate::process::warm::WarmStart;

/// A server that must be started again after every few runs is slower than none.
const COST_OF_A_START: u64 = 4;
const FIRST_CREDIT: u64 = 5 * COST_OF_A_START;

pub struct Warm {
    kind: WarmStart,
    streams: SharedStreams,
    server: Option<Server>,
    /// Each run earns one, and each start of a server costs `COST_OF_A_START`.
    credit: u64,
}

impl Warm {
    pub fn new(kind: WarmStart, streams: [OwnedFd; 2]) -> io::Result<Self> {
        Ok(Self {
            kind,
            streams: SharedStreams::new(streams)?,
            server: None,
            credit: FIRST_CREDIT,
        })
    }

    /// `None` means that this run and all later ones must be cold.
    pub fn run(
        &mut self,
        launch: &Launch,
        request: &Request,
        monitor: &mut impl Watch,
        judge: BorrowedFd,
    ) -> Option<Usage> {
        let mut server = match self.server.take().filter(|it| it.can_serve(request)) {
            Some(server) => server,
            None => {
                self.credit = self.credit.checked_sub(COST_OF_A_START)?;
                Server::start(&self.kind, launch, request, &self.streams, judge).ok()?
            }
        };
        let usage = server.run(request, &self.streams, monitor, judge).ok()?;
        (self.server, self.credit) = (Some(server), self.credit + 1);
        Some(usage)
    }
}
