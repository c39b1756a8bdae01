//! The ways that the players go.

use krida_core::engine::{Equipment, Player, Track};
use krida_render::{Ground, Owner, Route};

use crate::metadata::graphics::owner;

/// Each owner's first track: any others are by-ways. But seeds may be sown along any of them.
pub fn routes(tracks: &[Track], equipment: &Equipment, ground: Ground) -> Vec<Route> {
    let mut routes: Vec<Route> = Vec::new();
    for player in equipment.all_owners() {
        // Tracks with bumps are for sliding along, and lie on the board's own lines.
        let is_own =
            |track: &&Track| track.owner == player && track.bumps.iter().all(|&bumps| bumps == 0);
        let track = match Vec::from_iter(tracks.iter().filter(is_own))[..] {
            [_, _, ..] if ground == Ground::Holes => continue,
            [first, ..] => first,
            [] => continue,
        };
        let route = route(track, equipment);
        match routes.iter_mut().find(|known| known.sites == route.sites) {
            Some(known) => known.owner = Owner::Shared,
            None if route.sites.len() > 1 => routes.push(route),
            None => {}
        }
    }
    routes
}

fn route(track: &Track, equipment: &Equipment) -> Route {
    let is_off =
        |site: Option<&i32>| site.is_some_and(|&site| equipment.board_site(site).is_none());
    let again = track.sites.first().filter(|_| track.is_loop);
    let sites = track.sites.iter().chain(again);
    Route {
        owner: match track.owner {
            Player::NEUTRAL => Owner::Shared,
            player => owner(player, equipment),
        },
        sites: sites
            .filter_map(|&site| equipment.board_site(site))
            .collect(),
        starts_in_hand: is_off(track.sites.first()),
        leaves_board: is_off(track.sites.last()),
    }
}
