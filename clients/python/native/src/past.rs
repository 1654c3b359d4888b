//! A game's start and moves, shared with the games that it came from.

use std::sync::Arc;

use engine::Played;

pub struct Past {
    start: Option<Arc<str>>,
    latest: Option<Arc<Link>>,
}

struct Link {
    played: Played,
    before: Option<Arc<Link>>,
}

impl Past {
    /// `start` is `None` for the usual position.
    pub fn new(start: Option<String>) -> Self {
        Self {
            start: start.map(Arc::from),
            latest: None,
        }
    }

    pub fn then(&self, played: Played) -> Self {
        let before = self.latest.clone();
        Self {
            start: self.start.clone(),
            latest: Some(Arc::new(Link { played, before })),
        }
    }

    pub fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub fn last(&self) -> Option<&Played> {
        self.latest.as_ref().map(|link| &link.played)
    }

    /// Oldest first.
    pub fn moves(&self) -> Vec<&str> {
        let links = std::iter::successors(self.latest.as_deref(), |link| link.before.as_deref());
        let mut moves: Vec<_> = links.map(|link| link.played.text.as_str()).collect();
        moves.reverse();
        moves
    }
}

/// A loop, since dropping a long game link by link could overflow the stack.
impl Drop for Past {
    fn drop(&mut self) {
        while let Some(link) = self.latest.take().and_then(Arc::into_inner) {
            self.latest = link.before;
        }
    }
}
