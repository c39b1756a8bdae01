//! Snakes and ladders.

use std::f64::consts::PI;

use krida_board::Point;
use svg::Node;
use svg::node::element::Group;

use crate::svg::diagram::Diagram;
use crate::svg::shapes::{circle, lines};
use crate::svg::{PITCH, palette};

const RUNG_GAP: f64 = 11.0;

/// A jump up the board is a ladder, and any other is a snake.
pub fn draw(diagram: &Diagram) -> Group {
    let mut group = Group::new();
    for jump in &diagram.scene.decor.jumps {
        match jump.map(|site| diagram.centre(site)) {
            [Some(foot), Some(top)] if top.y < foot.y - 1.0 => group.append(ladder(foot, top)),
            [Some(head), Some(tail)] if head != tail => group.append(snake(head, tail)),
            _ => {}
        }
    }
    group
}

fn ladder(foot: Point, top: Point) -> Group {
    let aside = 6.0 * (top - foot).normalize_or_zero().perp();
    let count = (foot.distance(top) / RUNG_GAP).clamp(1.0, 99.0) as u8;
    let rungs = (0..count).map(|rung| foot.lerp(top, (f64::from(rung) + 0.5) / f64::from(count)));
    let rails = [aside, -aside].map(|aside| [foot + aside, top + aside]);
    Group::new()
        .add(lines(
            rungs.map(|at| [at - aside, at + aside]),
            palette::SEED,
            2.0,
        ))
        .add(lines(rails, palette::SEED, 2.8))
}

fn snake(head: Point, tail: Point) -> Group {
    const JOINTS: u8 = 48;
    let aside = (tail - head).normalize_or_zero().perp();
    let bends = (head.distance(tail) / PITCH).round().clamp(2.0, 6.0);
    let joint = |joint: u8| {
        let part = f64::from(joint) / f64::from(JOINTS);
        head.lerp(tail, part) + 8.0 * (part * bends * PI).sin() * aside
    };
    let mut group = Group::new().set("stroke-linejoin", "round");
    // It thins towards its tail.
    for (length, width) in [(JOINTS, 3.0), (JOINTS - 5, 5.0), (JOINTS - 12, 7.0)] {
        group.append(lines([(0..=length).map(joint)], palette::GREEN, width));
    }
    group
        .add(circle(head, 7.0, palette::GREEN))
        .add(circle(head + 3.0 * aside, 1.6, palette::PAGE))
        .add(circle(head - 3.0 * aside, 1.6, palette::PAGE))
}
