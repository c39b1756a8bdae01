//! One request and one response on each connection, with limits on size and time.
//!
//! tiny_http would be shorter, but it sets no such limits and allocates whatever length a request claims.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;

use crate::cli::output::json_line;

const LARGEST_HEAD: u64 = 32 << 10;
const MOST_HEADERS: usize = 100;

/// Room for the longest game that the usual limits allow.
const LARGEST_BODY: usize = 256 << 10;

const PATIENCE: Duration = Duration::from_secs(5);

/// The page may load and ask only this server, has no inline code, and goes in nobody's frame.
const POLICY: &str = "\
    Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: same-origin\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

#[derive(Clone, Copy)]
pub struct Status(&'static str);

impl Status {
    pub const OK: Self = Self("200 OK");
    pub const BAD_REQUEST: Self = Self("400 Bad Request");
    pub const FORBIDDEN: Self = Self("403 Forbidden");
    pub const NOT_FOUND: Self = Self("404 Not Found");
    pub const TIMEOUT: Self = Self("408 Request Timeout");
    pub const LENGTH_REQUIRED: Self = Self("411 Length Required");
    pub const BODY_TOO_LARGE: Self = Self("413 Content Too Large");
    pub const WRONG_TYPE: Self = Self("415 Unsupported Media Type");
    pub const UNPROCESSABLE: Self = Self("422 Unprocessable Content");
    pub const HEAD_TOO_LARGE: Self = Self("431 Request Header Fields Too Large");
    pub const NOT_IMPLEMENTED: Self = Self("501 Not Implemented");
}

pub struct Request {
    pub method: String,
    pub target: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    /// The value of a header, which may not be repeated.
    pub fn header(&self, name: &str) -> Result<Option<&str>, Response> {
        let mut found = (self.headers.iter()).filter(|(own, _)| own.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|(_, value)| value.as_str())),
            _ => Err(malformed(format_args!("it has {name} twice"))),
        }
    }
}

pub struct Response {
    pub status: Status,
    pub content_type: &'static str,
    pub body: Cow<'static, str>,
}

impl Response {
    pub fn json(status: Status, value: &impl Serialize) -> Self {
        Self {
            status,
            content_type: "application/json",
            body: json_line(value).into(),
        }
    }

    pub fn error(status: Status, message: &str) -> Self {
        Self::json(status, &json!({ "error": message }))
    }
}

pub fn malformed(cause: impl Display) -> Response {
    Response::error(
        Status::BAD_REQUEST,
        &format!("the request is malformed: {cause}"),
    )
}

/// Reads a request, or gives the response that refuses it.
pub fn read(stream: &TcpStream) -> Result<Request, Response> {
    let mut reader = BufReader::new(Hurried::new(stream, PATIENCE));
    let mut request = read_head(&mut reader)?;
    if request.header("Transfer-Encoding")?.is_some() {
        return Err(Response::error(
            Status::LENGTH_REQUIRED,
            "a body needs a Content-Length",
        ));
    }
    let length = request.header("Content-Length")?.unwrap_or("0");
    let length: u128 = length
        .parse()
        .map_err(|_| malformed("its Content-Length is no length"))?;
    if length > LARGEST_BODY as u128 {
        let message = format!("a request may have {LARGEST_BODY} bytes at most");
        return Err(Response::error(Status::BODY_TOO_LARGE, &message));
    }
    request.body.resize(length as usize, 0);
    reader.read_exact(&mut request.body).map_err(unread)?;
    Ok(request)
}

fn read_head(reader: &mut impl BufRead) -> Result<Request, Response> {
    let (mut reader, mut head) = (reader.take(LARGEST_HEAD), Vec::new());
    loop {
        let read = reader.read_until(b'\n', &mut head).map_err(unread)?;
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        if parsed.parse(&head).map_err(malformed)?.is_complete() {
            let header = |header: &httparse::Header| {
                let value = String::from_utf8_lossy(header.value);
                (header.name.to_owned(), value.into_owned())
            };
            return Ok(Request {
                method: parsed.method.unwrap_or_default().to_owned(),
                target: parsed.path.unwrap_or_default().to_owned(),
                headers: parsed.headers.iter().map(header).collect(),
                body: Vec::new(),
            });
        }
        match (reader.limit(), read) {
            (0, _) => {
                return Err(Response::error(
                    Status::HEAD_TOO_LARGE,
                    "the headers are too long",
                ));
            }
            (_, 0) => return Err(malformed("it ends early")),
            _ => {}
        }
    }
}

fn unread(cause: io::Error) -> Response {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => malformed("it ends early"),
        _ => Response::error(Status::TIMEOUT, "the request did not arrive in time"),
    }
}

pub fn write(mut stream: &TcpStream, response: &Response) -> io::Result<()> {
    let Response {
        status: Status(status),
        content_type,
        body,
    } = response;
    let text = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {content_type}; charset=utf-8\r\n\
         Content-Length: {}\r\n{POLICY}\r\n{body}",
        body.len()
    );
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.write_all(text.as_bytes())?;
    // Closing with bytes unread would reset the connection, and the client might lose the response.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut Hurried::new(stream, PATIENCE / 5), &mut io::sink()).map(drop)
}

/// A stream that has so long for all its reading, however the bytes trickle in.
struct Hurried<'s> {
    stream: &'s TcpStream,
    deadline: Instant,
}

impl<'s> Hurried<'s> {
    fn new(stream: &'s TcpStream, time: Duration) -> Self {
        let deadline = Instant::now() + time;
        Self { stream, deadline }
    }
}

impl Read for Hurried<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, which is just what is wanted.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
