//! The HTTP side. Any web page can post to a local port, so a request that has a page's `Origin`
//! is refused; browsers do not let a page leave that header out, or forge it.
//!
//! A connection carries one request, and is read here from its first byte, so that the user hears
//! of every request that fails, even one that never gets past its headers.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use super::task::Task;
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::units::{KB, MB, show_size, show_time};

const LARGEST_HEAD: u64 = 64 * KB;
const LARGEST_BODY: u64 = 16 * MB;
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const MOST_CONNECTIONS: usize = 32;

/// The response's status, and the reason, which the user is told too.
struct Rejection(u16, String);

/// Gives the port, and what comes of each request.
pub fn start(port: u16) -> Result<(u16, Receiver<Result<Task, String>>)> {
    let (sender, tasks) = sync_channel(1);
    let listen = || {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        for _ in 0..MOST_CONNECTIONS {
            let listener = listener.try_clone()?;
            let sender = sender.clone();
            std::thread::Builder::new().spawn(move || {
                for client in listener.incoming().flatten() {
                    // A client need not stay for the response.
                    let _ = serve(&client, &sender);
                }
            })?;
        }
        Ok((listener.local_addr()?.port(), tasks))
    };
    listen().map_err(|cause: io::Error| {
        let cause = match cause.kind() {
            ErrorKind::AddrInUse => "another program is listening there".to_owned(),
            _ => cause.to_string(),
        };
        Error::usage(format!(
            "cannot listen on port {port}: {cause}; choose another with --port, \
             and add it to the custom ports in the extension's options"
        ))
    })
}

fn serve(mut client: &TcpStream, tasks: &SyncSender<Result<Task, String>>) -> io::Result<()> {
    client.set_read_timeout(Some(LONGEST_SILENCE))?;
    let mut request = BufReader::new(client);
    let task = match request.fill_buf() {
        // It only looked whether the port is open.
        Ok([]) => return Ok(()),
        Ok(_) => read_task(&mut request),
        Err(cause) => Err(cause.into()),
    };
    let (status, text) = match &task {
        Ok(_) => (200, String::new()),
        Err(Rejection(status, reason)) => (*status, format!("{reason}\n")),
    };
    let _ = tasks.send(task.map_err(|Rejection(_, reason)| reason));
    let headers = format!("Content-Type: text/plain\r\nContent-Length: {}", text.len());
    let response = format!("HTTP/1.1 {status} \r\nConnection: close\r\n{headers}\r\n\r\n{text}");
    client.write_all(response.as_bytes())?;
    client.shutdown(Shutdown::Write)?;
    // To close on a body that is unread would reset the connection, and lose the response.
    io::copy(&mut request.take(4 * LARGEST_BODY), &mut io::sink()).map(drop)
}

fn read_task(request: &mut impl BufRead) -> Result<Task, Rejection> {
    let mut body = vec![0; read_head(request)?];
    request.read_exact(&mut body)?;
    serde_json::from_slice(&body).map_err(|cause| {
        let cause = excerpt(&cause.to_string(), 1, 200);
        let reason = format!("it is not a problem in Competitive Companion's JSON ({cause})");
        Rejection(400, reason)
    })
}

/// Gives the length of the body, if the request is one to take.
fn read_head(request: &mut impl BufRead) -> Result<usize, Rejection> {
    let mut lines = request.take(LARGEST_HEAD);
    let mut bytes = Vec::new();
    loop {
        if lines.read_until(b'\n', &mut bytes)? == 0 {
            return Err(io::Error::from(ErrorKind::UnexpectedEof).into());
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        let alien = |cause| format!("it is not HTTP ({cause}); send it from the extension");
        let parsed = head.parse(&bytes).map_err(|it| Rejection(400, alien(it)))?;
        if parsed.is_complete() {
            return admit(&head);
        }
    }
}

fn admit(head: &httparse::Request) -> Result<usize, Rejection> {
    let values = |name| {
        let named = (head.headers.iter()).filter(move |it| it.name.eq_ignore_ascii_case(name));
        named.map(|it| String::from_utf8_lossy(it.value))
    };
    for origin in values("Origin") {
        let scheme = origin.split_once("://").map(|(scheme, _)| scheme);
        if !scheme.is_some_and(|it| it.ends_with("-extension")) {
            let origin = excerpt(&origin, 1, 80);
            let reason = format!("it came from a web page ({origin}), not from the extension");
            return Err(Rejection(403, reason));
        }
    }
    if head.method != Some("POST") {
        let reason = "it is not a POST; click the extension's button on a problem's page";
        return Err(Rejection(405, reason.to_owned()));
    }
    match values("Content-Length").find_map(|it| it.parse::<u64>().ok()) {
        Some(length @ ..=LARGEST_BODY) => Ok(length as usize),
        Some(_) => {
            let limit = show_size(LARGEST_BODY);
            let reason = format!("it is over the limit of {limit}; save its samples by hand");
            Err(Rejection(413, reason))
        }
        None => {
            let reason = "it has no Content-Length; send one, as the extension does";
            Err(Rejection(411, reason.to_owned()))
        }
    }
}

impl From<io::Error> for Rejection {
    fn from(cause: io::Error) -> Self {
        let silence = show_time(LONGEST_SILENCE);
        let (status, what) = match cause.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => (408, format!("stalled for {silence}")),
            _ => (400, "broke off".to_owned()),
        };
        Self(status, format!("it {what}; send the problem again"))
    }
}
