//! `krida serve`

mod assets;
mod guard;
mod http;
mod reply;

use std::net::{Ipv4Addr, TcpListener};
use std::time::{Duration, Instant};

use clap::Args;
use hyper::body::Bytes;
use hyper::{Method, Request, StatusCode};
use krida::Diagnostic;
use krida::session::{Page, Seat};
use krida::text::printable;
use serde_json::json;

use self::reply::Reply;
use super::Context;
use super::args::{GameArgs, StartArgs};
use super::output::{Failure, Outcome, error_json};
use super::run_args::{SeatArgs, SeedArgs};

#[derive(Args)]
#[command(after_help = "By default you are player 1, and the computer plays the others.")]
pub struct Serve {
    /// The port to listen on, at 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "PORT", default_value_t = 8024)]
    port: u16,

    /// Stop an agent's search after this many seconds, and play its best move so far
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=600))]
    think: u64,

    #[command(flatten)]
    agents: SeatArgs,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    start: StartArgs,
}

impl Serve {
    pub fn run(self, context: &Context) -> Outcome {
        let mut session = (self.start).session(&self.game, self.seed.or_fresh(), context)?;
        if (self.agents.seats.iter()).any(|seat| matches!(seat, Seat::Program(_))) {
            return Err(Failure::usage(
                "a program cannot take a seat in the browser: use `krida play`",
            ));
        }
        session.seat(&self.agents.seats)?;
        let (page, thinking_time) = (Page::new(&session)?, Duration::from_secs(self.think));

        let unavailable = |cause| {
            let message = format!("cannot listen on port {}: {cause}", self.port);
            let help = "choose another with `--port`; 0 takes any that is free";
            Diagnostic::error("no-server", message).with_help(help.to_owned())
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(unavailable)?;
        let address = listener.local_addr().map_err(unavailable)?;
        let url = format!("http://{address}/");
        context.output.emit(&json!({ "url": url }), |_| {
            let name = printable(session.game().name());
            format!("{name} is at {url}\nCtrl-C stops the server.")
        });

        let answer = move |request| route(&request, &page, thinking_time);
        Ok(http::serve(listener, answer).map_err(unavailable)?)
    }
}

fn route(request: &Request<Bytes>, page: &Page, thinking_time: Duration) -> Reply {
    let (body, began) = (request.body(), Instant::now());
    let no_page = || Reply::error(StatusCode::NOT_FOUND, "there is no such page");
    let answer = match (request.method(), request.uri().path()) {
        (&Method::GET | &Method::HEAD, "/api/setup") => Ok(page.setup()),
        (&Method::GET | &Method::HEAD, "/api/version") => Ok(page.version()),
        (&Method::GET | &Method::HEAD, path) => return assets::find(path).unwrap_or_else(no_page),
        (&Method::POST, "/api/view") => page.view(body),
        (&Method::POST, "/api/why") => page.why(body),
        (&Method::POST, "/api/think") => page.think(body, &|| began.elapsed() >= thinking_time),
        (&Method::POST, _) => return no_page(),
        _ => {
            return Reply::error(
                StatusCode::NOT_IMPLEMENTED,
                "only GET, HEAD and POST are served",
            );
        }
    };
    match answer {
        Ok(value) => Reply::json(StatusCode::OK, &value),
        Err(error) if error.first().code() == "bad-request" => {
            Reply::json(StatusCode::BAD_REQUEST, &error_json(&error))
        }
        Err(error) => Reply::json(StatusCode::UNPROCESSABLE_ENTITY, &error_json(&error)),
    }
}
