//! Messages, with file descriptors, over a Unix socket.

use std::collections::VecDeque;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const CONTROL_SPACE: usize = rustix::cmsg_space!(ScmRights(2));

/// Each message is one line of JSON.
pub struct Channel {
    socket: UnixStream,
    unread: Vec<u8>,
    descriptors: VecDeque<OwnedFd>,
}

impl Channel {
    pub fn new(socket: UnixStream) -> Self {
        Self {
            socket,
            unread: Vec::new(),
            descriptors: VecDeque::new(),
        }
    }

    pub fn send(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        send_bytes(&self.socket, &line, descriptors)
    }

    /// `wait` is called before each read. `None` means that the other side has gone.
    pub fn receive<T: DeserializeOwned>(
        &mut self,
        wait: impl Fn(BorrowedFd) -> io::Result<()>,
    ) -> io::Result<Option<T>> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let message = serde_json::from_slice(&self.unread[..end])?;
                self.unread.drain(..=end);
                return Ok(Some(message));
            }
            wait(self.socket.as_fd())?;
            if !self.read_more()? {
                return Ok(None);
            }
        }
    }

    /// The oldest two that have arrived.
    pub fn take_descriptors(&mut self) -> Option<[OwnedFd; 2]> {
        Some([self.descriptors.pop_front()?, self.descriptors.pop_front()?])
    }

    pub fn hang_up(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }

    fn read_more(&mut self) -> io::Result<bool> {
        let mut block = [0; 2048];
        let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            let blocks = &mut [IoSliceMut::new(&mut block)];
            recvmsg(&self.socket, blocks, &mut control, RecvFlags::empty())
        });
        let count = match received {
            Err(rustix::io::Errno::CONNRESET) => 0,
            other => other?.bytes,
        };
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                for descriptor in descriptors {
                    fcntl_setfd(&descriptor, FdFlags::CLOEXEC)?;
                    self.descriptors.push_back(descriptor);
                }
            }
        }
        self.unread.extend_from_slice(&block[..count]);
        Ok(count > 0)
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

/// If the other side has gone, the judge gets an error, and a supervisor ends by `SIGPIPE`.
fn send_bytes(socket: &UnixStream, mut bytes: &[u8], descriptors: &[BorrowedFd]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); CONTROL_SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(descriptors));
    }
    while !bytes.is_empty() {
        let sent = retry_on_intr(|| {
            sendmsg(
                socket,
                &[IoSlice::new(bytes)],
                &mut control,
                SendFlags::empty(),
            )
        })?;
        control.clear();
        bytes = &bytes[sent..];
    }
    Ok(())
}
