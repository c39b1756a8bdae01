//! About how long play takes, worked out from the fuel that it burns and never from a clock.

use krida_core::engine::Machine;
use krida_game::Position;
use krida_syntax::diagnostic::Diagnostic;

/// How many ludemes are evaluated in a microsecond, more or less.
const FUEL_PER_MICROSECOND: u64 = 150;

/// The microseconds in which a rule burns all its fuel.
const ENDLESS_RULE: u64 = 2_000_000;

/// The microseconds of what a machine has done since it last finished.
pub fn of_work(m: &Machine) -> u64 {
    m.work() as u64 / FUEL_PER_MICROSECOND
}

/// A failure leaves no fuel, however soon it came. Only one kind has burnt it all.
pub fn of_failure(failure: &Diagnostic) -> u64 {
    match failure.message().contains("too long") {
        true => ENDLESS_RULE,
        false => 0,
    }
}

/// The microseconds of listing a position's moves, and of playing one.
pub fn of_a_move(position: &Position) -> u64 {
    if position.is_over() {
        return 0;
    }
    let (mut m, mut drafts) = (position.machine(), Vec::new());
    m.generate_all(&mut drafts);
    if let Some(&first) = drafts.first() {
        m.advance(first, &mut drop);
    }
    of_work(&m) + drafts.len() as u64 / 2
}
