//! A variant's numbering of actions, and its planes.

use std::sync::LazyLock;

use super::batch::{Games, Opener, Slots};
use super::table::{Encoded, InPlay, Table};
use crate::draughts::Draughts;
use crate::junqi::{Junqi, Rank};
use crate::morris::Morris;
use crate::xiangqi::Xiangqi;
use crate::{Game, Refusal, Variant};

/// The version of the numbering and the planes.
pub const VERSION: u32 = 1;

/// A place in a plane, row by row from the far left corner as the observer sees the board.
pub(super) type Cell = u8;

/// More than any board has cells.
const STRIDE: usize = 128;

/// What an action does. A move takes one or more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Go(Cell, Cell),
    Place(Cell),
    Remove(Cell),
    Huff(Cell),
    Demand,
    Stop,
    Deploy(Rank, Cell),
}

impl Step {
    /// Its own place in [`Encoding::numbers`].
    #[inline]
    fn key(self) -> usize {
        let (row, cell) = match self {
            Self::Go(from, to) => (from.into(), to),
            Self::Place(cell) => (100, cell),
            Self::Remove(cell) => (101, cell),
            Self::Huff(cell) => (102, cell),
            Self::Demand => (103, 0),
            Self::Stop => (104, 0),
            Self::Deploy(rank, cell) => (105 + rank.index(), cell),
        };
        // The remainder changes nothing, and spares the hot loops a bounds check.
        (row * STRIDE + usize::from(cell)) % (STRIDE * STRIDE)
    }
}

/// What a game declares about one variant.
pub(super) struct Scheme {
    pub rows: u8,
    pub columns: u8,
    /// How move texts number the nearest row.
    pub nearest_row: u8,
    /// What stands between the two points of a move's text.
    pub dash: &'static str,
    /// Each plane's name and greatest value.
    pub planes: Vec<(String, u8)>,
    /// In the order of their numbers.
    pub steps: Vec<Step>,
}

pub(super) fn named_planes(planes: &[(&str, u8)]) -> impl Iterator<Item = (String, u8)> {
    planes.iter().map(|&(name, high)| (name.to_owned(), high))
}

/// A step for each pair of `cells` that `joined` accepts, by origin and then by target.
pub(super) fn pairs(cells: &[Cell], joined: impl Fn(Cell, Cell) -> bool) -> Vec<Step> {
    let all = (cells.iter()).flat_map(|&from| cells.iter().map(move |&to| (from, to)));
    all.filter(|&(from, to)| from != to && joined(from, to))
        .map(|(from, to)| Step::Go(from, to))
        .collect()
}

/// The actions and planes of one variant.
pub struct Encoding {
    variant: Variant,
    scheme: Scheme,
    numbers: Box<[u16; STRIDE * STRIDE]>,
    pub(super) lay_table: fn(&Game) -> Box<dyn Table>,
    pub(super) open_batch: fn(Opener, usize) -> Box<dyn Games>,
}

static ENCODINGS: LazyLock<Vec<Encoding>> = LazyLock::new(|| {
    let encoding = |variant: Variant| match variant.game().name {
        "draughts" => Some(Encoding::new::<Draughts>(variant)),
        "morris" => Some(Encoding::new::<Morris>(variant)),
        "xiangqi" => Some(Encoding::new::<Xiangqi>(variant)),
        "junqi" => Some(Encoding::new::<Junqi>(variant)),
        _ => None,
    };
    Variant::all().filter_map(encoding).collect()
});

impl Encoding {
    /// The encoding of a variant.
    pub fn of(variant: Variant) -> Result<&'static Self, Refusal> {
        let found = ENCODINGS.iter().find(|known| known.variant == variant);
        found.ok_or_else(|| Refusal::new("no_encoding", format!("{variant:?} has no encoding")))
    }

    fn new<R: Encoded>(variant: Variant) -> Self {
        let scheme = R::scheme(variant);
        let mut numbers = Box::new([u16::MAX; STRIDE * STRIDE]);
        for (step, number) in scheme.steps.iter().zip(0..) {
            numbers[step.key()] = number;
        }
        Self {
            variant,
            scheme,
            numbers,
            lay_table: |game| Box::new(InPlay::<R>::new(game)),
            open_batch: |opener, size| Box::new(Slots::<R>::new(opener, size)),
        }
    }

    /// The variant that it encodes.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The planes, rows and columns of an observation.
    pub fn shape(&self) -> [usize; 3] {
        let Scheme { rows, columns, .. } = self.scheme;
        [self.scheme.planes.len(), rows.into(), columns.into()]
    }

    /// Each plane's name and greatest value.
    pub fn planes(&self) -> &[(String, u8)] {
        &self.scheme.planes
    }

    /// The number of actions.
    pub fn action_count(&self) -> usize {
        self.scheme.steps.len()
    }

    /// What each action does, with the points named from the mover's side.
    pub fn action_names(&self) -> impl Iterator<Item = String> {
        self.scheme.steps.iter().map(|&step| self.name(step))
    }

    fn name(&self, step: Step) -> String {
        let scheme = &self.scheme;
        let point = |cell: Cell| {
            let file = char::from(b'a' + cell % scheme.columns);
            let rank = scheme.rows - 1 - cell / scheme.columns + scheme.nearest_row;
            format!("{file}{rank}")
        };
        match step {
            Step::Go(from, to) => [point(from), point(to)].join(scheme.dash),
            Step::Place(cell) => point(cell),
            Step::Remove(cell) => format!("x{}", point(cell)),
            Step::Huff(cell) => format!("huff:{}", point(cell)),
            Step::Demand => "demand".to_owned(),
            Step::Stop => "stop".to_owned(),
            Step::Deploy(rank, cell) => format!("{}@{}", rank.letter(), point(cell)),
        }
    }

    /// Adds a blank observation to the end of `observations`.
    #[inline]
    pub(super) fn append_planes<'a>(&self, observations: &'a mut Vec<u8>) -> Planes<'a> {
        let ([planes, rows, columns], start) = (self.shape(), observations.len());
        observations.resize(start + planes * rows * columns, 0);
        Planes {
            values: &mut observations[start..],
            area: rows * columns,
        }
    }
}

/// One observation that is being drawn.
pub(super) struct Planes<'a> {
    values: &'a mut [u8],
    area: usize,
}

impl Planes<'_> {
    #[inline]
    pub fn mark(&mut self, plane: usize, cell: Cell) {
        self.values[plane * self.area + usize::from(cell)] = 1;
    }

    #[inline]
    pub fn is_marked(&self, plane: usize, cell: Cell) -> bool {
        self.values[plane * self.area + usize::from(cell)] != 0
    }

    #[inline]
    pub fn plane(&mut self, plane: usize) -> &mut [u8] {
        &mut self.values[plane * self.area..][..self.area]
    }

    /// Gives every cell of a plane one value.
    #[inline]
    pub fn fill(&mut self, plane: usize, value: u8) {
        if value != 0 {
            self.plane(plane).fill(value);
        }
    }
}

/// The actions that may be taken now, each once.
#[derive(Clone)]
pub(super) struct Legal {
    pub encoding: &'static Encoding,
    pub actions: Vec<u16>,
}

impl Legal {
    pub fn none(encoding: &'static Encoding) -> Self {
        let actions = Vec::new();
        Self { encoding, actions }
    }

    #[inline]
    pub fn add(&mut self, step: Step) {
        self.actions.push(self.encoding.numbers[step.key()]);
    }

    /// For a step with which several moves begin.
    #[inline]
    pub fn add_once(&mut self, step: Step) {
        let number = self.encoding.numbers[step.key()];
        if !self.actions.contains(&number) {
            self.actions.push(number);
        }
    }

    /// What an action does, if it is one of these.
    #[inline]
    pub fn check(&self, action: i64) -> Result<Step, Refusal> {
        match u16::try_from(action) {
            Ok(number) if self.actions.contains(&number) => {
                Ok(self.encoding.scheme.steps[usize::from(number)])
            }
            _ => Err(self.refuse(action)),
        }
    }

    #[cold]
    fn refuse(&self, action: i64) -> Refusal {
        let steps = &self.encoding.scheme.steps;
        let Some(&step) = usize::try_from(action).ok().and_then(|at| steps.get(at)) else {
            let last = steps.len() - 1;
            let message = format!("there is no action {action}; they run from 0 to {last}");
            return Refusal::new("unknown_action", message);
        };
        let name = self.encoding.name(step);
        let message =
            format!("action {action} ({name}) is not legal now; the mask shows which are");
        Refusal::new("illegal_action", message)
    }

    /// Adds a mask of these actions to the end of `masks`.
    #[inline]
    pub fn append_mask(&self, masks: &mut Vec<bool>) {
        let start = masks.len();
        masks.resize(start + self.encoding.action_count(), false);
        let mask = &mut masks[start..];
        for &action in &self.actions {
            mask[usize::from(action)] = true;
        }
    }
}
