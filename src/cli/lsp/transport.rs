//! Messages on standard input and output.
//!
//! `lsp_server`'s own reader stops at the first malformed message, and believes any length.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest description, with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 32 << 20;
const MAX_HEADER_BYTES: u64 = 1 << 16;

/// Something that is no message, with its id if it has one.
pub struct Malformed {
    id: Value,
    code: ErrorCode,
    cause: String,
}

/// Gives nothing at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let Some(length) = content_length(input)? else {
        return Some(Err(unparsed("the header has no `Content-Length`")));
    };
    let mut content = input.take(length);
    if length > MAX_MESSAGE_BYTES {
        // The content is then passed over, like anything else that comes before a header.
        return Some(Err(unparsed("the message is too long")));
    }
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes).ok()?;
    Some(serde_json::from_slice(&bytes).map_or_else(|cause| Err(unparsed(cause)), message))
}

fn content_length(input: &mut impl BufRead) -> Option<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        let read = input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line);
        read.ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() {
            return Some(length);
        }
        // After a wrong length, the rest of that message comes first on the line.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        }
    }
}

fn message(json: Value) -> Result<Message, Malformed> {
    let id = json["id"].clone();
    match serde_json::from_value(json) {
        // A request whose id cannot be read would pass for a notification, and get no answer.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => Err(Malformed {
            id: Value::from(Some(id).filter(|id| id.is_number() || id.is_string())),
            code: ErrorCode::InvalidRequest,
            cause: "this is no request, response or notification".to_owned(),
        }),
    }
}

fn unparsed(cause: impl ToString) -> Malformed {
    Malformed {
        id: Value::Null,
        code: ErrorCode::ParseError,
        cause: cause.to_string(),
    }
}

/// A client that has stopped reading will close the input too, which ends the server.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// `lsp_server` has no response without an id.
pub fn refuse(Malformed { id, code, cause }: Malformed) {
    let error = json!({"code": code as i32, "message": cause});
    let text = json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string();
    let mut output = io::stdout().lock();
    _ = write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())
        .and_then(|()| output.flush());
}
