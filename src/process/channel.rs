//! What the judge and a supervisor say to each other, and the Unix socket that carries it.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::BorrowedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::launch::{Launch, Request, Usage};
use super::warm::WarmStart;
use crate::interrupt;

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(2));

/// The first message.
#[derive(Serialize, Deserialize)]
pub struct Assignment {
    pub launch: Launch,
    /// Folders that the program must not see into.
    pub hidden: Vec<PathBuf>,
    /// If there is one, the stdin and stdout of every warm run come with this message.
    pub warm: Option<WarmStart>,
}

#[derive(Serialize, Deserialize)]
pub enum Instruction {
    /// Comes with the run's stdin and stdout.
    Run(Request),
    RunWarm(Request),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Started(i32),
    Finished(Usage),
    CannotRunWarm,
    Failed(String),
}

/// Each message is one line of JSON.
pub struct Channel {
    pub socket: UnixStream,
    unread: Vec<u8>,
    streams: Vec<File>,
}

impl Channel {
    pub fn new(socket: UnixStream) -> Self {
        Self {
            socket,
            unread: Vec::new(),
            streams: Vec::new(),
        }
    }

    /// If the other side has gone, the judge gets an error, and a supervisor ends by `SIGPIPE`.
    pub fn send(&self, message: &impl Serialize, streams: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !streams.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(streams));
        }
        let blocks = [IoSlice::new(&line)];
        let flags = SendFlags::empty();
        let sent = retry_on_intr(|| sendmsg(&self.socket, &blocks, &mut control, flags))?;
        (&self.socket).write_all(&line[sent..])
    }

    /// `None` means that the other side has gone.
    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let line = self.unread.drain(..=end);
                return Ok(Some(serde_json::from_slice(line.as_slice())?));
            }
            interrupt::wait_readable(&self.socket).map_err(io::Error::other)?;
            match retry_on_intr(|| self.read_more()) {
                Ok(0) | Err(Errno::CONNRESET) => return Ok(None),
                other => other?,
            };
        }
    }

    /// The stdin and stdout that came with the last message.
    pub fn take_streams(&mut self) -> io::Result<[File; 2]> {
        let streams = std::mem::take(&mut self.streams);
        streams.try_into().map_err(|_| Errno::MFILE.into())
    }

    fn read_more(&mut self) -> Result<usize, Errno> {
        let mut block = [0; 2048];
        let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let blocks = &mut [IoSliceMut::new(&mut block)];
        let count = recvmsg(&self.socket, blocks, &mut control, RecvFlags::empty())?.bytes;
        if let Some(RecvAncillaryMessage::ScmRights(streams)) = control.drain().next() {
            for stream in streams {
                fcntl_setfd(&stream, FdFlags::CLOEXEC)?;
                self.streams.push(stream.into());
            }
        }
        self.unread.extend_from_slice(&block[..count]);
        Ok(count)
    }
}
