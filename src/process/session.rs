//! The judge's handle on one supervisor.

use std::fs::{self, File};
use std::io::Seek;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::channel::{Assignment, Channel, Instruction, Reply};
use super::launch::{Launch, Request, Usage};
use super::supervisor::SUPERVISE;
use super::system::{self, open_input, stream_file};
use super::warm::WarmStart;
use crate::error::{Error, Result, shortage};
use crate::files::{Content, scratch};

const LOST: &str = "a supervisor process ended unexpectedly; run the command again";

/// Runs one program any number of times, in a private work folder. Dropping it kills the program.
pub struct Session {
    supervisor: Supervisor,
    pub folder: TempDir,
    has_files: bool,
    /// The stdin and stdout of every run, for as long as runs start warm.
    warm: Option<[File; 2]>,
}

struct Supervisor {
    channel: Channel,
    process: Child,
}

impl Session {
    /// The program cannot see into the `hidden` folders, if the system allows that.
    pub fn start(launch: &Launch, hidden: &[PathBuf]) -> Result<Self> {
        Self::start_in(scratch::folder()?, launch, hidden)
    }

    pub fn start_in(folder: TempDir, launch: &Launch, hidden: &[PathBuf]) -> Result<Self> {
        system::on_any_core(|| Self::new(folder, launch.clone(), hidden, None))
    }

    /// Its runs are warm for as long as that works, and cold from then on.
    pub fn start_warm(launch: &Launch, hidden: &[PathBuf], kind: WarmStart) -> Result<Self> {
        let mut launch = launch.clone();
        if let WarmStart::Jvm(classes) = &kind {
            launch.readable.push(classes.clone());
        }
        Self::new(scratch::folder()?, launch, hidden, Some(kind))
    }

    fn new(
        folder: TempDir,
        launch: Launch,
        hidden: &[PathBuf],
        kind: Option<WarmStart>,
    ) -> Result<Self> {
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
        let channel = Channel::new(ours);
        let supervisor = Supervisor { channel, process };
        let warm = match kind {
            Some(_) => Some([stream_file()?, stream_file()?]),
            None => None,
        };
        let streams = Vec::from_iter(warm.iter().flatten().map(File::as_fd));
        let assignment = Assignment {
            launch,
            hidden: hidden.into(),
            warm: kind,
        };
        supervisor.channel.send(&assignment, &streams)?;
        Ok(Self {
            supervisor,
            folder,
            has_files: false,
            warm,
        })
    }

    /// Removes whatever the last run was given or left behind.
    pub fn clear_folder(&mut self) -> Result<()> {
        if std::mem::take(&mut self.has_files) {
            for entry in fs::read_dir(&self.folder)? {
                let path = entry?.path();
                fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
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
        let regular = path.symlink_metadata().ok().filter(fs::Metadata::is_file);
        let read = |it: fs::Metadata| Some(Content::from_file(File::open(path).ok()?, it.len()));
        Ok(regular.and_then(read).transpose()?)
    }

    /// The names in the work folder.
    pub fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        Vec::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()))
    }

    /// Runs the program once, and returns what it used and what it printed.
    pub fn run(&mut self, request: &Request, input: &Content) -> Result<(Usage, Content)> {
        if let Some([stdin, stdout]) = &mut self.warm {
            match input {
                Content::Memory(bytes) => stdin.write_all_at(bytes, 0)?,
                Content::File(..) => stdin.rewind().and_then(|()| input.copy_to(stdin))?,
            }
            stdin.set_len(input.len())?;
            (self.supervisor).send(Instruction::RunWarm(request.clone()), &[])?;
            if let Reply::Finished(usage) = self.supervisor.reply()? {
                self.has_files |= usage.left_files;
                let output = Content::copied_from(stdout)?;
                stdout.set_len(0)?;
                return Ok((usage, output));
            }
            self.warm = None;
        }
        let mut stdin = open_input(input)?;
        let stdout = stream_file()?;
        self.begin(request, stdin.as_fd(), stdout.as_fd())?;
        let mut usage = self.finish()?;
        usage.left_stdin_unread = stdin.stream_position()? == 0;
        let length = stdout.metadata()?.len();
        Ok((usage, Content::from_file(stdout, length)?))
    }

    /// Starts a cold run without waiting for it. The process id is given if the request asks for it.
    pub fn begin(
        &mut self,
        request: &Request,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
    ) -> Result<Option<i32>> {
        let supervisor = &mut self.supervisor;
        supervisor.send(Instruction::Run(request.clone()), &[stdin, stdout])?;
        match request.announce.then(|| supervisor.reply()).transpose()? {
            None => Ok(None),
            Some(Reply::Started(id)) => Ok(Some(id)),
            Some(_) => Err(Error::judge(LOST)),
        }
    }

    pub fn finish(&mut self) -> Result<Usage> {
        let Reply::Finished(usage) = self.supervisor.reply()? else {
            return Err(Error::judge(LOST));
        };
        self.has_files |= usage.left_files;
        Ok(usage)
    }
}

impl Supervisor {
    fn send(&mut self, instruction: Instruction, streams: &[BorrowedFd]) -> Result<()> {
        let sent = self.channel.send(&instruction, streams);
        // A supervisor that has gone may have said why.
        sent.or_else(|_| self.reply().and(Err(Error::judge(LOST))))
    }

    fn reply(&mut self) -> Result<Reply> {
        match self.channel.receive()? {
            Some(Reply::Failed(message)) => Err(Error::judge(message)),
            reply => reply.ok_or_else(|| Error::judge(LOST)),
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.channel.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
