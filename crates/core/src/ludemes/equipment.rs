//! Declaring the players, the board, the pieces and the hands.

use krida_board::{Board, Compass, Graph, Relation, SiteKind, Stride};
use krida_syntax::diagnostic::{Diagnostic, Result};

use super::matches::unlike;
use super::moves::Moves;
use super::naming::Named;
use super::players::Role;
use super::puzzle::{Values, puzzle_of};
use super::tracks::Layout;
use crate::bind::{Table, Uses, unsupported};
use crate::engine::{Dice, Equipment, Face, Hand, Hint, PieceKind, Player, Track, Var};
use crate::ludemes::build::{Args, Either, Later, Located, Rule, Scope, Term};

/// Each kind of piece has a set of sites in every state, so these two bound a state's size.
const MOST_PIECES: usize = 2_000;
const MOST_HAND_SITES: u32 = 10_000;

/// The way that each player faces, where that is said.
#[derive(Default)]
pub struct Players(Vec<Option<Compass>>);

impl Players {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A simulation needs nobody, but has one seat from which it is moved on.
    pub fn seated(written: Located<Self>, is_simulation: bool) -> Result<Self, Diagnostic> {
        match written.value.len() {
            0 if is_simulation => Ok(Self(vec![None])),
            count if (1..=Player::MOST.into()).contains(&count) => Ok(written.value),
            _ => {
                let message = format!("a game has from 1 to {} players", Player::MOST);
                Err(written.error("bad-equipment", message))
            }
        }
    }
}

impl Term for Players {
    const NAME: &'static str = "players";
}

#[derive(Default)]
struct PlayerItem(Compass);

impl Term for PlayerItem {
    const NAME: &'static str = "seat";
}

#[derive(Default)]
pub struct Items(Vec<Located<Item>>);

impl Term for Items {
    const NAME: &'static str = "equipment";
}

#[derive(Default)]
pub enum Item {
    #[default]
    Blank,
    Board(Box<Board>, Vec<Track>, Vec<Values>),
    Hints(Vec<Located<Hint>>),
    Dice {
        owner: Role,
        faces: Vec<Vec<i32>>,
    },
    Piece(PieceDeclaration),
    /// They come before all other pieces but dice.
    Dominoes(Vec<PieceDeclaration>),
    Hand {
        owner: Role,
        size: i32,
    },
    Named(Named),
}

impl Term for Item {
    const NAME: &'static str = "item";
}

#[derive(Default)]
pub struct PieceDeclaration {
    pub name: String,
    pub owner: Role,
    pub facing: Option<Compass>,
    pub flips: Option<Flips>,
    pub face: Face,
    pub shapes: Vec<Vec<Stride>>,
    pub moves: Later<Rule<Moves>>,
}

impl PieceDeclaration {
    fn kind(&self, owner: Player, players: &Players) -> PieceKind {
        PieceKind {
            flips: self.flips.map(|it| it.0),
            face: self.face.clone(),
            shapes: self.shapes.clone(),
            ..piece(&self.name, owner, self.facing, players)
        }
    }
}

/// The two states of a piece that can be turned over.
#[derive(Clone, Copy, Default)]
pub struct Flips([i32; 2]);

impl Term for Flips {
    const NAME: &'static str = "flips";
}

impl Items {
    /// Sets out the equipment in `scope`, then builds the rules within it, which may name any of it.
    pub fn install(self, players: &Players, at: &Located<()>, scope: &mut Scope) -> Result<()> {
        let count = players.0.len() as u8;
        let (mut board, mut pieces, mut moves, mut hands, mut named) =
            (None, vec![], vec![], vec![], vec![]);
        let (mut dice, mut hints) = (Vec::<Dice>::new(), Vec::new());
        for Located {
            value: item,
            origin,
        } in self.0
        {
            let place = Located { value: (), origin };
            match item {
                Item::Board(..) if board.is_some() => {
                    scope.report(place.error("bad-equipment", "a game has only one board"))
                }
                Item::Board(built, tracks, values) => board = Some((*built, tracks, values)),
                Item::Hints(more) => hints.extend(more),
                Item::Dice { owner, faces } => {
                    for owner in owners(owner, count, &place)? {
                        match dice.iter_mut().find(|dice| dice.owner == owner) {
                            Some(dice) => dice.faces.extend_from_slice(&faces),
                            None => dice.push(Dice {
                                owner,
                                sites: 0..0,
                                faces: faces.clone(),
                            }),
                        }
                    }
                }
                Item::Piece(declared) => {
                    for owner in owners(declared.owner, count, &place)? {
                        pieces.push(declared.kind(owner, players));
                        moves.push(declared.moves.clone());
                    }
                }
                Item::Dominoes(set) => {
                    let shared = Player(count + 1);
                    pieces.splice(0..0, set.iter().map(|it| it.kind(shared, players)));
                    moves.splice(0..0, set.into_iter().map(|it| it.moves));
                }
                Item::Hand { owner, size } => hands.extend(
                    owners(owner, count, &place)?
                        .into_iter()
                        .map(|owner| (owner, size)),
                ),
                Item::Named(item) => named.push((item, place)),
                Item::Blank => {}
            }
        }
        scope.check()?;
        let (mut board, tracks, values) =
            board.ok_or_else(|| at.error("bad-equipment", "the equipment has no board"))?;
        let puzzle = puzzle_of(&values, hints, &board, scope).map_err(|it| it.or_at(&at.origin))?;
        if let Some(puzzle) = &puzzle {
            if count > 1 || !dice.is_empty() {
                return Err(at
                    .error("bad-equipment", "a puzzle has one player, and no dice")
                    .into());
            }
            // Any pieces that it declares are only for Ludii to draw.
            pieces = puzzle
                .values_of_pieces()
                .map(|it| value(it, players))
                .collect();
            moves.clear();
            moves.resize_with(pieces.len(), Later::default);
        } else if pieces.is_empty() {
            // Ludii has the owner's number in their names already, and then adds it as usual.
            let ball = |owner| PieceKind {
                name: "Ball".to_owned(),
                ..piece(&format!("Ball{owner}"), Player(owner), None, players)
            };
            pieces.extend((1..=count).map(ball));
        }
        let owners_of_dice = dice
            .iter()
            .flat_map(|dice| dice.faces.iter().map(|_| dice.owner));
        let die = |(owner, number)| PieceKind {
            full_name: format!("Die{number}"),
            ..piece("Die", owner, None, players)
        };
        let dies = Vec::from_iter(owners_of_dice.zip(1..).map(die));
        moves.splice(0..0, dies.iter().map(|_| Later::default()));
        pieces.splice(0..0, dies);
        if pieces.len() > MOST_PIECES {
            return Err(at
                .error(
                    "too-large",
                    format!("there are too many kinds of piece: the limit is {MOST_PIECES}"),
                )
                .into());
        }
        let hands = number_hands(&hands, &board).ok_or_else(|| {
            at.error(
                "too-large",
                format!(
                    "each hand needs a site, and all of them may have {MOST_HAND_SITES} at most"
                ),
            )
        })?;
        let mut end = hands
            .last()
            .map_or(first_off(&board), |hand| hand.sites.end);
        for dice in &mut dice {
            dice.sites = end..end + dice.faces.len() as u32;
            end = dice.sites.end;
            scope.profile.add(Uses::PILES | Uses::PASSES);
        }
        if !hands.is_empty() {
            scope.profile.add(Uses::PILES);
        }
        scope.demands.prepare(&mut board);
        scope.facings.clone_from(&players.0);
        let mut equipment = Equipment::new(count, board, pieces, hands, dice);
        equipment.puzzle = puzzle;
        (equipment.tracks, equipment.is_boardless) = (tracks, scope.demands.is_boardless);
        for &kind in scope
            .demands
            .holding
            .iter()
            .filter(|&&kind| kind != scope.played)
        {
            equipment.annex(kind);
        }
        if equipment.capacity > Var::MOST_SITES {
            let message = format!(
                "there are too many sites of all kinds: the limit is {}",
                Var::MOST_SITES
            );
            return Err(at.error("too-large", message).into());
        }
        if equipment.has_large_pieces() {
            scope.profile.add(Uses::SITE_STATES);
        }
        match scope.subgame {
            0 => scope.equip(equipment),
            _ => share(equipment, scope).map_err(|fault| fault.at(&at.origin))?,
        }

        // Maps go first, since a region may use one wherever that stands.
        named.sort_by_cached_key(|(item, _)| !matches!(item, Named::Map { .. }));
        for (item, place) in named {
            item.install(&place, scope)?;
        }
        let moves = moves.iter().map(|rule| rule.build(scope));
        scope.rules.piece_moves = std::iter::once(Rule::default()).chain(moves).collect();
        Ok(())
    }
}

/// A later game of a match brings only its tracks.
fn share(own: Equipment, scope: &mut Scope) -> Result<(), Diagnostic> {
    let first = &mut scope.rules.equipment;
    let board = |it: &Equipment| {
        let board = &it.board;
        let neighbours = |site| board.steps(site, Relation::Adjacent.into()).to_vec();
        let sites = board.sites().map(|it| (board.position(it), neighbours(it)));
        (board.kind(), Vec::from_iter(sites))
    };
    let pieces = |it: &Equipment| {
        let kinds = it.pieces().map(|piece| it[piece].clone());
        Vec::from_iter(kinds.map(|it| {
            (
                it.full_name,
                it.owner,
                it.facing,
                it.flips,
                it.face,
                it.shapes,
            )
        }))
    };
    let dice =
        |it: &Equipment| Vec::from_iter(it.dice.iter().map(|it| (it.owner, it.faces.clone())));
    for (is_same, how) in [
        (own.players == first.players, "in its players"),
        (board(&own) == board(first), "in its board"),
        (own.hands == first.hands, "in its hands"),
        (dice(&own) == dice(first), "in its dice"),
        (pieces(&own) == pieces(first), "in its pieces"),
        (own.puzzle.is_none(), "in being a puzzle"),
    ] {
        if !is_same {
            return Err(unlike(how));
        }
    }
    first.tracks.extend(own.tracks);
    Ok(())
}

/// Whom a declaration in the equipment is for.
pub fn owners(role: Role, players: u8, place: &Located<()>) -> Result<Vec<Player>, Diagnostic> {
    match role {
        Role::Each => Ok((1..=players).map(Player).collect()),
        Role::Shared | Role::All => Ok(vec![Player(players + 1)]),
        Role::Fixed(owner) if owner.0 <= players => Ok(vec![owner]),
        _ => Err(place
            .error(
                "bad-equipment",
                "this belongs to a player whom the game does not have",
            )
            .with_help(format!(
                "its owner can be P1 to P{players}, Each, Neutral or Shared"
            ))),
    }
}

fn piece(name: &str, owner: Player, facing: Option<Compass>, players: &Players) -> PieceKind {
    let count = players.0.len();
    // As in Ludii, dice and dominoes have no owner in their names.
    let is_numbered = (owner == Player::NEUTRAL || (owner.index() <= count && count > 1))
        && !name.contains("Die")
        && !name.contains("Domino");
    let full_name = if is_numbered {
        format!("{name}{}", owner.0)
    } else {
        name.to_owned()
    };
    let seat = owner
        .index()
        .checked_sub(1)
        .and_then(|seat| *players.0.get(seat)?);
    PieceKind {
        name: name.to_owned(),
        full_name,
        owner,
        facing: seat.or(facing).unwrap_or(Compass::N),
        has_facing: seat.or(facing).is_some(),
        ..PieceKind::default()
    }
}

/// One of a puzzle's values, as a piece.
fn value(value: i32, players: &Players) -> PieceKind {
    let (name, owner) = (value.to_string(), Player((value != 0).into()));
    PieceKind {
        full_name: name.clone(),
        ..piece(&name, owner, None, players)
    }
}

/// Hands and dice count as cells, so even in a game on vertices they are numbered after every cell.
fn first_off(board: &Board) -> u32 {
    board.len().max(board.count(SiteKind::Cell)) as u32
}

fn number_hands(sizes: &[(Player, i32)], board: &Board) -> Option<Vec<Hand>> {
    let first = first_off(board);
    let mut end = first;
    let number = |&(owner, size): &(Player, i32)| {
        let start = end;
        end = start.checked_add(size.try_into().ok()?)?;
        (start < end && end - first <= MOST_HAND_SITES).then_some(Hand {
            owner,
            sites: start..end,
        })
    };
    sizes.iter().map(number).collect()
}

pub fn declare(table: &mut Table) {
    table.add("players", "How many play.", |args| {
        let count: i32 = args.slot("count");
        Players(vec![None; count.clamp(0, 99) as usize])
    });
    table.add(
        "players",
        "The players, each with the way that their pieces face.",
        |args| {
            let seats: Vec<PlayerItem> = args.slot("players");
            Players(seats.iter().map(|seat| Some(seat.0)).collect())
        },
    );
    table.add("player", "A player whose pieces face this way.", |args| {
        PlayerItem(args.slot("facing"))
    });
    table.add("equipment", "What the game is played with.", |args| {
        Items(args.slot("items"))
    });

    table.add(
        "board",
        "The board, with any tracks or a puzzle's values, and whether pieces stand on its cells, its vertices or its edges.",
        board,
    );
    table.add(
        "piece",
        "A kind of piece, for each player by default, and how it moves.",
        |args| {
            let name = args.slot("name");
            let owner = args.slot::<Option<_>>("owner").unwrap_or(Role::Each);
            let facing = facing(args);
            Item::Piece(PieceDeclaration {
                facing,
                ..rest_of_piece(name, owner, args)
            })
        },
    );
    table.add(
        "die",
        "A piece that looks like a die. Only `dice` can be thrown.",
        |args| {
            let (name, owner) = (args.slot("name"), args.slot("owner"));
            args.slot::<i32>("numFaces:");
            Item::Piece(PieceDeclaration {
                name,
                owner,
                facing: facing(args),
                moves: args.or_default("moves"),
                ..PieceDeclaration::default()
            })
        },
    );
    table.add(
        "tile",
        "A piece, shared by default, that fills its site, or all the sites along one of some walks. It may have paths on it.",
        |args| {
            let name = args.slot("name");
            let owner = args.slot::<Option<_>>("owner").unwrap_or(Role::Shared);
            let shapes: Option<Either<Vec<Stride>, Vec<_>>> = args.slot("shapes");
            let face = Face::Tile(args.tile());
            Item::Piece(PieceDeclaration {
                face,
                shapes: shapes.map(Either::into_vec).unwrap_or_default(),
                ..rest_of_piece(name, owner, args)
            })
        },
    );
    table.add("flips", "The two states that `flip` exchanges.", |args| {
        Flips([args.slot("a"), args.slot("b")])
    });
    table.add("hand", "Sites off the board, one by default.", |args| {
        Item::Hand {
            owner: args.slot("owner"),
            size: args.slot::<Option<_>>("size:").unwrap_or(1),
        }
    });
}

/// A way that is no point of the compass.
#[derive(Default)]
struct Turning;

impl Term for Turning {
    const NAME: &'static str = "turning";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        let words = ["CW", "CCW", "In", "Out", "U", "D"];
        words.into_iter().map(|word| (word, Self))
    }
}

fn facing(args: &mut Args) -> Option<Compass> {
    let facing: Option<Either<Compass, Turning>> = args.slot("facing");
    args.resolve(|_| match facing {
        Some(Either::Right(Turning)) => {
            Err(unsupported("a piece that faces no point of the compass"))
        }
        Some(Either::Left(point)) => Ok(Some(point)),
        None => Ok(None),
    })
}

fn rest_of_piece(name: String, owner: Role, args: &mut Args) -> PieceDeclaration {
    let (flips, moves) = (args.slot("flips"), args.or_default("moves"));
    // These tell Ludii how many bits to set aside. krida has room for any number.
    for limit in ["maxState:", "maxCount:", "maxValue:"] {
        args.slot::<Option<i32>>(limit);
    }
    PieceDeclaration {
        name,
        owner,
        flips,
        moves,
        ..PieceDeclaration::default()
    }
}

fn board(args: &mut Args) -> Item {
    let (graph, layouts) = (args.slot("graph"), args.layouts());
    let values: Option<Either<Values, Vec<_>>> = args.slot("values");
    let played = args.or_default("use:");
    args.large_stack();
    match (args.board_of(&graph, played, |_| Ok(layouts)), values) {
        (Item::Board(board, tracks, _), Some(values)) => {
            Item::Board(board, tracks, values.into_vec())
        }
        (item, _) => item,
    }
}

impl Args<'_> {
    /// The next argument: any tracks.
    pub fn layouts(&mut self) -> Vec<Layout> {
        let layouts: Option<Either<_, Vec<_>>> = self.slot("tracks");
        layouts.map(Either::into_vec).unwrap_or_default()
    }

    /// Makes a board of a graph, and lays its tracks.
    pub fn board_of(
        &mut self,
        graph: &Later<Graph>,
        played: SiteKind,
        layouts: impl FnOnce(&Board) -> Result<Vec<Layout>, Diagnostic>,
    ) -> Item {
        self.resolve(|scope| {
            scope.played = played;
            let graph = graph.build(scope);
            if scope.check().is_err() {
                return Ok(Item::Blank);
            }
            let board = Board::new(graph, played)?;
            let tracks = Layout::lay(layouts(&board)?, &board)?;
            Ok(Item::Board(Box::new(board), tracks, Vec::new()))
        })
    }
}
