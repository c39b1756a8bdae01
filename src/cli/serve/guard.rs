//! Keeps other sites' pages from using the server through the user's browser.

use super::http::{Request, Response, Status};

/// Any other name may have been pointed at this machine by its owner.
const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

pub fn check(request: &Request) -> Result<(), Response> {
    let forbidden = |message| Err(Response::error(Status::FORBIDDEN, message));
    let host = request.header("Host")?.unwrap_or_default();
    // The port may be any, so that the server can be reached through a tunnel.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name)) || port.parse::<u16>().is_err() {
        return forbidden("the Host has to be 127.0.0.1 or localhost");
    }
    let is_own = |origin: &str| origin.eq_ignore_ascii_case(&format!("http://{host}"));
    if !request.header("Origin")?.is_none_or(is_own) {
        return forbidden("requests from other sites are refused");
    }
    // No form can send this type, and another site's script would have to ask first.
    let content_type = request.header("Content-Type")?.unwrap_or_default();
    let is_json = content_type.split(';').next() == Some("application/json");
    if request.method == "POST" && !is_json {
        return Err(Response::error(
            Status::WRONG_TYPE,
            "the body has to be application/json",
        ));
    }
    Ok(())
}
