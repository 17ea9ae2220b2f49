//! The judge's handle on one supervisor.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::channel::Channel;
use super::launch::{Instruction, Launch, Reply, Request, Usage};
use super::supervisor::SUPERVISE;
use super::system::{self, open_input, stream_file};
use super::warm::WarmStart;
use crate::error::{Error, Result, shortage};
use crate::files::{Content, scratch};
use crate::interrupt;

/// Runs one program any number of times, in a private work folder. Dropping it kills the program.
pub struct Session {
    supervisor: SupervisorLink,
    folder: TempDir,
    has_files: bool,
    /// The stdin of every run, to write and to read, and their stdout, for as long as runs start warm.
    warm: Option<[File; 3]>,
}

struct SupervisorLink {
    channel: Channel,
    process: Child,
}

impl Session {
    /// The program cannot see into the `hidden` folders, if the system allows that.
    pub fn start(launch: &Launch, hidden: &[PathBuf]) -> Result<Self> {
        system::on_any_core(|| Self::start_on_this_core(scratch::folder()?, launch, hidden))
    }

    pub fn start_in(folder: TempDir, launch: &Launch) -> Result<Self> {
        system::on_any_core(|| Self::start_on_this_core(folder, launch, &[]))
    }

    /// Its runs are warm for as long as that works, and cold from then on.
    pub fn start_warm(launch: &Launch, hidden: &[PathBuf], kind: WarmStart) -> Result<Self> {
        let mut launch = launch.clone();
        if let WarmStart::Jvm(classes) = &kind {
            launch.readable.push(classes.clone());
        }
        let mut session = Self::start_on_this_core(scratch::folder()?, &launch, hidden)?;
        let (stdin, stdout) = (stream_file()?, stream_file()?);
        let theirs = system::reopened(&stdin)?;
        let streams = [theirs.as_fd(), stdout.as_fd()];
        session
            .supervisor
            .send(&Instruction::PrepareWarm(kind), &streams)?;
        session.warm = Some([stdin, theirs, stdout]);
        Ok(session)
    }

    fn start_on_this_core(folder: TempDir, launch: &Launch, hidden: &[PathBuf]) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(system::own_executable()?)
            .arg0("minijudge")
            .arg(SUPERVISE)
            .current_dir(&folder)
            // Ctrl-C goes to the judge alone, which then ends its supervisors in order.
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|cause| {
                let unexplained = format!("{cause}; check that /proc is mounted");
                let reason = shortage(&cause).unwrap_or(&unexplained);
                Error::judge(format!("cannot start a supervisor: {reason}"))
            })?;
        let supervisor = SupervisorLink {
            channel: Channel::new(ours),
            process,
        };
        supervisor.channel.send(&(launch, hidden), &[])?;
        Ok(Self {
            supervisor,
            folder,
            has_files: false,
            warm: None,
        })
    }

    pub fn into_folder(self) -> TempDir {
        self.folder
    }

    /// Removes whatever the last run was given or left behind.
    pub fn clear_folder(&mut self) -> Result<()> {
        if std::mem::take(&mut self.has_files) {
            for entry in fs::read_dir(&self.folder)? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    fs::remove_dir_all(entry.path())?;
                } else {
                    fs::remove_file(entry.path())?;
                }
            }
        }
        Ok(())
    }

    pub fn put_file(&mut self, name: &str, content: &Content) -> Result<()> {
        self.has_files = true;
        Ok(content.copy_to(&mut File::create(self.folder.path().join(name))?)?)
    }

    /// A regular file that the program wrote. A link is not followed: it could name an answer.
    pub fn get_file(&self, name: &str) -> Result<Option<Content>> {
        let path = self.folder.path().join(name);
        let Some(metadata) = fs::symlink_metadata(&path)
            .ok()
            .filter(fs::Metadata::is_file)
        else {
            return Ok(None);
        };
        let content = File::open(path)
            .ok()
            .map(|file| Content::from_file(file, metadata.len()));
        Ok(content.transpose()?)
    }

    /// The names in the work folder.
    pub fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        Vec::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()))
    }

    /// Runs the program once, and returns what it used and what it printed.
    pub fn run(&mut self, request: &Request, input: &Content) -> Result<(Usage, Content)> {
        if let Some(ran) = self.run_warm(request, input)? {
            return Ok(ran);
        }
        let (mut stdin, stdout) = (open_input(input)?, stream_file()?);
        self.begin(request, stdin.as_fd(), stdout.as_fd())?;
        let mut usage = self.finish()?;
        usage.left_stdin_unread = stdin.stream_position()? == 0;
        let length = stdout.metadata()?.len();
        Ok((usage, Content::from_file(stdout, length)?))
    }

    fn run_warm(&mut self, request: &Request, input: &Content) -> Result<Option<(Usage, Content)>> {
        let Some([stdin, theirs, stdout]) = &mut self.warm else {
            return Ok(None);
        };
        match input {
            Content::Memory(bytes) => stdin.write_all_at(bytes, 0)?,
            Content::File(..) => stdin.rewind().and_then(|()| input.copy_to(stdin))?,
        }
        stdin.set_len(input.len())?;
        self.supervisor
            .send(&Instruction::RunWarm(request.clone()), &[])?;
        let Reply::Finished(mut usage) = self.supervisor.reply()? else {
            self.warm = None;
            return Ok(None);
        };
        self.has_files |= usage.left_files;
        usage.left_stdin_unread = theirs.stream_position()? == 0;
        let output = Content::copied_from(stdout)?;
        stdout.set_len(0)?;
        Ok(Some((usage, output)))
    }

    /// Starts a cold run without waiting for it. The process id is given if the request asks for it.
    pub fn begin(
        &mut self,
        request: &Request,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> Result<Option<i32>> {
        self.supervisor
            .send(&Instruction::Run(request.clone()), &[stdin, stdout])?;
        if !request.announce {
            return Ok(None);
        }
        match self.supervisor.reply()? {
            Reply::Started(id) => Ok(Some(id)),
            _ => Err(lost_supervisor()),
        }
    }

    pub fn finish(&mut self) -> Result<Usage> {
        let Reply::Finished(usage) = self.supervisor.reply()? else {
            return Err(lost_supervisor());
        };
        self.has_files |= usage.left_files;
        Ok(usage)
    }
}

impl SupervisorLink {
    fn send(&mut self, instruction: &Instruction, streams: &[BorrowedFd]) -> Result<()> {
        // A supervisor that has gone may have said why.
        self.channel
            .send(instruction, streams)
            .map_err(|_| self.reply().err().unwrap_or_else(lost_supervisor))
    }

    fn reply(&mut self) -> Result<Reply> {
        let wait = |socket: BorrowedFd| interrupt::wait_readable(socket).map_err(io::Error::other);
        match self.channel.receive(wait)? {
            Some(Reply::Failed(message)) => Err(Error::judge(message)),
            Some(reply) => Ok(reply),
            None => Err(lost_supervisor()),
        }
    }
}

impl Drop for SupervisorLink {
    fn drop(&mut self) {
        self.channel.hang_up();
        let _ = self.process.wait();
    }
}

fn lost_supervisor() -> Error {
    Error::judge("a supervisor process ended unexpectedly; run the command again")
}
