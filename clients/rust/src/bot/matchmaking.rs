//! Finding matches: seeks, errands, challenges and rematches.

use std::collections::{HashSet, VecDeque};

use boardhall_protocol::request::{Join, OfferKind, OnOffer, Seek, Unseek};
use boardhall_protocol::{Challenge, Request, State, build};

use super::{ChallengeFilter, Plan};
use crate::Error;

/// Why a match was asked for.
pub enum Purpose {
    Seek,
    /// The owner's own `create` or `join`.
    Errand,
    /// A challenge or a rematch, named by its match. It may have been withdrawn.
    Invitation((String, OfferKind)),
}

/// How many matches the bot has.
#[derive(Clone, Copy)]
pub struct Load {
    pub running: usize,
    pub finished: usize,
}

pub struct Matchmaker {
    seeks: Vec<Seek>,
    errands: VecDeque<Request>,
    challenges: Option<ChallengeFilter>,
    at_once: usize,
    matches: usize,
    seeking: bool,
    errand_on_its_way: bool,
    /// A match's challenge may still be unanswered when its rematch is offered.
    accepting: HashSet<(String, OfferKind)>,
    /// Invitations that wait until it is known whether there is room, each with its acceptance.
    held: Vec<(Challenge, OfferKind, Request)>,
    pub refusal: Option<Error>,
}

impl Matchmaker {
    pub fn new(plan: Plan) -> Self {
        let Plan {
            seeks,
            errands,
            challenges,
            at_once,
            matches,
        } = plan;
        let challenges = challenges.or_else(|| {
            let sought = seeks.clone();
            let filter = move |challenge: &Challenge| {
                sought.is_empty() || sought.iter().any(|seek| is_sought(seek, challenge))
            };
            (errands.is_empty() || !seeks.is_empty()).then(|| Box::new(filter) as ChallengeFilter)
        });
        Self {
            seeks,
            errands,
            challenges,
            at_once,
            matches,
            seeking: false,
            errand_on_its_way: false,
            accepting: HashSet::new(),
            held: Vec::new(),
            refusal: None,
        }
    }

    fn awaited(&self) -> usize {
        self.accepting.len() + usize::from(self.errand_on_its_way)
    }

    fn wants_more(&self, load: Load) -> bool {
        self.refusal.is_none() && load.finished + load.running + self.awaited() < self.matches
    }

    fn has_room(&self, load: Load) -> bool {
        self.wants_more(load) && load.running + self.awaited() < self.at_once
    }

    pub fn is_done(&self, load: Load) -> bool {
        let has_source = self.challenges.is_some() || !self.errands.is_empty();
        load.running + self.awaited() == 0 && !(has_source && self.wants_more(load))
    }

    pub fn ask_for_no_more(&mut self) {
        self.matches = 0;
    }

    /// A socket's seeks have ended with it.
    pub fn socket_is_new(&mut self) {
        self.seeking = false;
    }

    /// The server does not say which seek a new match has used up, so all are made afresh.
    pub fn withdraw_seeks(&mut self) -> Option<Request> {
        std::mem::take(&mut self.seeking).then(|| Request::Unseek(Unseek::default()))
    }

    /// What to ask for now.
    pub fn requests(&mut self, load: Load) -> Vec<(Request, Purpose)> {
        let mut requests = Vec::new();
        for (challenge, what, yes) in std::mem::take(&mut self.held) {
            requests.extend(self.consider(&challenge, what, yes, load));
        }
        if self.has_room(load)
            && !self.errand_on_its_way
            && let Some(errand) = self.errands.pop_front()
        {
            self.errand_on_its_way = true;
            requests.push((errand, Purpose::Errand));
        }
        if !self.has_room(load) {
            requests.extend(self.withdraw_seeks().map(|unseek| (unseek, Purpose::Seek)));
        } else if !self.seeking && !self.seeks.is_empty() {
            self.seeking = true;
            let seeks = self.seeks.iter().cloned();
            requests.extend(seeks.map(|seek| (Request::Seek(seek), Purpose::Seek)));
        }
        requests
    }

    pub fn answered(&mut self, purpose: Purpose, error: Option<Error>) {
        match purpose {
            Purpose::Invitation(invitation) => {
                self.accepting.remove(&invitation);
                return;
            }
            Purpose::Errand => self.errand_on_its_way = false,
            Purpose::Seek => {}
        }
        if let Some(error @ (Error::Refused(_) | Error::Unreadable(_))) = error {
            self.refusal.get_or_insert(error);
        }
    }

    pub fn challenged(&mut self, challenge: &Challenge, load: Load) -> Option<(Request, Purpose)> {
        let join = build!(Join {
            match_id: Some(challenge.match_id.clone())
        });
        self.consider(challenge, OfferKind::Challenge, Request::Join(join), load)
    }

    pub fn offered_rematch(&mut self, state: &State, load: Load) -> Option<(Request, Purpose)> {
        let challenge = build!(Challenge {
            match_id: state.match_id.clone(),
            from: super::opponent(state)?.clone(),
            options: state.options.clone()?,
        });
        let offer = build!(OnOffer {
            match_id: state.match_id.clone(),
            what: OfferKind::Rematch
        });
        self.consider(&challenge, OfferKind::Rematch, Request::Accept(offer), load)
    }

    fn consider(
        &mut self,
        challenge: &Challenge,
        what: OfferKind,
        yes: Request,
        load: Load,
    ) -> Option<(Request, Purpose)> {
        let match_id = challenge.match_id.clone();
        let invitation = (match_id.clone(), what);
        if self.accepting.contains(&invitation) {
            return None;
        }
        // Between its first state and its `ok`, a match counts both as running and as awaited.
        if !self.has_room(load) && self.awaited() > 0 {
            self.held.retain(|(held, ..)| held.match_id != match_id);
            self.held.push((challenge.clone(), what, yes));
            return None;
        }
        let purpose = Purpose::Invitation(invitation.clone());
        if self.has_room(load)
            && self
                .challenges
                .as_mut()
                .is_some_and(|accepts| accepts(challenge))
        {
            self.accepting.insert(invitation);
            return Some((yes, purpose));
        }
        Some((
            Request::Decline(build!(OnOffer { match_id, what })),
            purpose,
        ))
    }
}

fn is_sought(seek: &Seek, challenge: &Challenge) -> bool {
    let (options, variant) = (
        &challenge.options,
        seek.variant.as_deref().unwrap_or("classic"),
    );
    seek.game.eq_ignore_ascii_case(&options.game) && variant.eq_ignore_ascii_case(&options.variant)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_challenge_between_a_state_and_its_ok_is_answered_by_the_true_count() {
        for (at_once, is_accepted) in [(2, true), (1, false)] {
            let bot = crate::Bot::new(|_| Ok("")).at_once(at_once);
            let mut matchmaker = Matchmaker::new(bot.plan);
            let [idle, busy] = [0, 1].map(|running| Load {
                running,
                finished: 0,
            });
            let [one, other] = ["one", "other"].map(|id| {
                build!(Challenge {
                    match_id: id.into()
                })
            });
            let (_, joining) = matchmaker.challenged(&one, idle).unwrap();
            assert!(matchmaker.challenged(&other, busy).is_none());
            matchmaker.answered(joining, None);
            let answers = matchmaker.requests(busy);
            assert_eq!(answers.len(), 1);
            assert_eq!(matches!(answers[0].0, Request::Join(_)), is_accepted);
        }
    }
}
