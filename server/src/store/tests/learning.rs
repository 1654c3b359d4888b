//! Reviews, puzzles and studies.

use boardhall_protocol::{Study, build};

use super::*;
use crate::base::limits::{REVIEWS_PER_ASKER, STUDIES_PER_PLAYER};
use crate::domain::puzzles::{Puzzle, starter};
use crate::store::reviews::StoredReview;
use crate::store::{puzzles, reviews, studies};

pub async fn askers_take_turns_and_a_review_is_kept_once(store: &Store) {
    let ids = Vec::from_iter((0..=REVIEWS_PER_ASKER).map(|_| MatchId(secrets::uuid())));
    let (&late, many) = ids.split_last().unwrap();
    write(store, many.iter().map(|&id| reviews::queue(id, "keen", 1))).await;
    assert!(conflicts(store, [reviews::queue(late, "keen", 1)]).await);
    assert!(conflicts(store, [reviews::queue(many[0], "other", 2)]).await);
    write(store, [reviews::queue(late, "other", 2)]).await;

    let next = async || store.next_review().await.unwrap();
    let (first, later) = (next().await.unwrap(), 1 << 40);
    assert_eq!(first.id, many[0]);
    write(store, [first.extend(later, 0.5)]).await;
    assert!(conflicts(store, [first.extend(later + 1, 0.0)]).await);
    assert!(matches!(
        store.review(first.id).await,
        Ok(Some(StoredReview::Running(0.5)))
    ));
    let second = next().await.unwrap();
    assert_eq!(second.id, late);
    write(store, [second.extend(later, 0.0)]).await;
    assert!(next().await.is_none());

    let finish = |json: &str| reviews::finish(first.id, json.into());
    write(
        store,
        [
            finish("1"),
            finish("2"),
            reviews::give_up(first.id),
            reviews::give_up(late),
        ],
    )
    .await;
    assert!(
        matches!(store.review(first.id).await, Ok(Some(StoredReview::Done(json))) if json == "1")
    );
    assert!(store.review(late).await.unwrap().is_none());
    assert_eq!(next().await.unwrap().id, many[1]);
}

pub async fn a_first_try_moves_both_ratings(store: &Store) {
    let (solver, own) = (person(store, "Solver").await.id, &starter::ALL[0]);
    let mined = Puzzle {
        source: Some(MatchId(secrets::uuid())),
        ..own.clone()
    };
    let near = async |is_mined, by| {
        let found = store
            .puzzles_near((own.variant, is_mined), 1500.0, by, 4)
            .await;
        found.unwrap().len()
    };
    write(store, [puzzles::add(&mined)]).await;
    assert_eq!((near(true, None).await, near(false, None).await), (1, 0));
    write(
        store,
        [
            puzzles::add(own),
            puzzles::add(&mined),
            puzzles::note_starters("a"),
        ],
    )
    .await;
    assert_eq!(
        (near(true, None).await, near(false, Some(solver)).await),
        (0, 1)
    );
    assert!(store.has_starters("a").await.unwrap() && !store.has_starters("b").await.unwrap());

    let after = after_match([Default::default(), own.rating], Some(Seat::First));
    let rate = || puzzles::rate(solver, own, true, after);
    write(
        store,
        rate().into_iter().chain([players::require_player(solver)]),
    )
    .await;
    assert!(conflicts(store, rate()).await);
    write(store, [puzzles::add(own)]).await;
    let stored = [
        store.solver_rating(solver, own.variant).await.unwrap(),
        store.puzzle(&own.id).await.unwrap().unwrap().rating,
    ];
    assert_eq!(stored.map(|one| one.shown()), after.map(|one| one.shown()));
    assert_eq!(store.first_try(solver, &own.id).await, Ok(Some(true)));
    assert_eq!(
        (near(false, Some(solver)).await, near(false, None).await),
        (0, 1)
    );
    let solving = async || serde_json::to_value(store.solving_of(solver).await.unwrap()).unwrap();
    assert_eq!(solving().await["tries"][0]["solved"], true);

    write(store, players::erase(solver)).await;
    assert_eq!(
        solving().await,
        serde_json::json!({"ratings": [], "tries": []})
    );
    assert!(conflicts(store, [players::require_player(solver)]).await);
}

pub async fn studies_are_limited_and_go_with_their_author(store: &Store) {
    let author = person(store, "Author").await.id;
    let save = |number: u64| {
        let study = build!(Study {
            study: number.to_string(),
            created_at: number
        });
        studies::save(&study, author, "{}".into())
    };
    write(store, (0..STUDIES_PER_PLAYER).map(save)).await;
    assert!(conflicts(store, [save(1000)]).await);
    write(store, [studies::delete("0"), save(1000)]).await;
    assert_eq!(store.studies_of(author).await.unwrap()[0].study, "1000");
    assert_eq!(store.study("7").await.unwrap().unwrap().1, author);
    assert_eq!(store.study_tree("7").await.unwrap().unwrap(), "{}");
    write(store, players::erase(author)).await;
    assert!(store.studies_of(author).await.unwrap().is_empty());
    assert!(conflicts(store, [save(0)]).await);
}
