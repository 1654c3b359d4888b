//! Lists of matches: a page of records, or all of them as one download.

use std::sync::Arc;

use axum::extract::RawQuery;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use boardhall_engine::Variant;
use boardhall_protocol::Record;
use futures_util::future::{BoxFuture, ready};
use futures_util::{Stream, StreamExt, TryFutureExt, TryStreamExt, stream};
use serde::Deserialize;
use url::form_urlencoded;

use super::Handled;
use super::costly::{Costly, Piece, json};
use super::extract::{Params, Segment};
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::LobbyId;
use crate::domain::listing::{Fate, Filter, Whose};
use crate::domain::matches::Summary;
use crate::domain::{files, wire};
use crate::runtime::compute::Priority;
use crate::services::records::{self, Listing, StoredMatch, USUAL_PAGE};
use crate::services::{access, person_named};

const LONGEST_PAGE: usize = 200;
const JSON_LINES: &str = "application/x-ndjson";

#[derive(Clone, Copy)]
pub enum Format {
    Lines,
    /// By its name, which some games have as theirs.
    File(&'static str),
}

impl Format {
    pub fn typed(typed: &str) -> Outcome<Self> {
        let files = boardhall_engine::games()
            .iter()
            .filter_map(|game| game.file_format);
        let known = Vec::from_iter(
            files
                .map(|file| Self::File(file.name()))
                .chain([Self::Lines]),
        );
        let found = known
            .iter()
            .find(|format| format.name().eq_ignore_ascii_case(typed.trim()));
        found.copied().ok_or_else(|| {
            let names = Vec::from_iter(known.iter().map(|format| format.name()));
            errors::bad_field("format", &format!("must be one of {}", names.join(", ")))
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Lines => "jsonl",
            Self::File(name) => name,
        }
    }

    pub fn holds(self, variant: Variant) -> bool {
        let own = variant.game().file_format.map(|file| file.name());
        matches!(self, Self::Lines) || own == Some(self.name())
    }

    fn write(self, record: Record) -> Outcome<Vec<u8>> {
        let mut text = match self {
            Self::Lines => json(&record),
            Self::File(_) => files::export(record)?.into_bytes(),
        };
        text.push(b'\n');
        Ok(text)
    }
}

/// One game of a download.
pub struct Entry {
    pub summary: Summary,
    pub event: Option<String>,
}

/// Reads a match for the request's sender, who is allowed to see it.
pub fn fetcher(
    costly: &Costly,
) -> impl Fn(Summary) -> BoxFuture<'static, Outcome<StoredMatch>> + use<> {
    let (hall, reader) = (
        Arc::clone(&costly.hall),
        costly.sender.person.as_ref().map(|reader| reader.id),
    );
    move |summary| {
        let hall = Arc::clone(&hall);
        Box::pin(async move { records::fetch(&hall, summary, reader).await })
    }
}

/// None for a match that this release cannot read or write out, which a list leaves out.
pub fn readable<T>(made: Outcome<T>) -> Outcome<Option<T>> {
    made.map(Some)
        .or_else(|error| refusal_in::<()>(Err(error)).map(|_| None))
}

/// Streams the games that the format can hold, each as the sender may know it. A game is read only
/// when the one before has been sent. `file_stem` must be plain ASCII, never a user's text.
pub fn download(
    mut costly: Costly,
    format: Format,
    file_stem: &str,
    games: impl Stream<Item = Outcome<Entry>> + Send + 'static,
) -> Response {
    let fetch = fetcher(&costly);
    let games =
        games.try_filter(move |entry| ready(format.holds(entry.summary.header.options.variant)));
    let pieces = games.and_then(move |Entry { summary, event }| {
        let round = summary
            .header
            .options
            .fixture
            .and_then(|fixture| Some(fixture.round?.to_string()));
        let tags = [("Event", event), ("Round", round)].into_iter();
        let tags = tags.filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let write = move |mut record: Record| {
            record.tags.extend(tags);
            format.write(record)
        };
        fetch(summary).map_ok(|stored| -> Piece {
            Box::new(|| {
                Ok(Some(
                    readable(stored.timed_record().and_then(write))?.unwrap_or_default(),
                ))
            })
        })
    });
    let content_type = match format {
        Format::Lines => JSON_LINES,
        Format::File(_) => "text/plain; charset=utf-8",
    };
    let name = format!("attachment; filename=\"{file_stem}.{}\"", format.name());
    costly.priority = Priority::Background;
    (
        [(header::CONTENT_DISPOSITION, name)],
        costly.stream(content_type, pieces),
    )
        .into_response()
}

#[derive(Deserialize)]
pub struct ListParams {
    limit: Option<usize>,
    before: Option<i64>,
    format: Option<String>,
    brief: Option<bool>,
    game: Option<String>,
    variant: Option<String>,
    opponent: Option<String>,
    result: Option<Fate>,
    rated: Option<bool>,
    finished: Option<bool>,
}

impl ListParams {
    async fn listing(&self, costly: &Costly, whose: Whose) -> Outcome<Listing> {
        let variants = match (&self.game, &self.variant) {
            (None, None) => None,
            (None, Some(_)) => return Err(errors::bad_field("variant", "needs `game`")),
            (Some(game), Some(variant)) => Some(vec![wire::variant(game, Some(variant))?]),
            (Some(game), None) => {
                let name = wire::variant(game, None)?.game().name;
                Some(
                    Variant::all()
                        .filter(|variant| variant.game().name == name)
                        .collect(),
                )
            }
        };
        let fate = match (self.result, &whose) {
            (None, _) => None,
            (Some(fate), Whose::Player(player)) => Some((*player, fate)),
            (Some(_), Whose::Lobby(_)) => {
                return Err(errors::bad_field("result", "is for a player's list"));
            }
        };
        let opponent = match &self.opponent {
            Some(name) => Some(person_named(&costly.hall, name).await?.id),
            None => None,
        };
        let filter = Filter {
            variants,
            opponent,
            fate,
            rated: self.rated,
            finished: self.finished,
            only_games: false,
        };
        Ok(Listing {
            whose,
            filter,
            reader: costly.sender.person.clone(),
        })
    }
}

pub async fn of_player(
    costly: Costly,
    Segment(name): Segment,
    Params(params): Params<ListParams>,
    RawQuery(query): RawQuery,
) -> Handled<Response> {
    let whose = Whose::Player(person_named(&costly.hall, &name).await?.id);
    respond(costly, whose, None, params, query).await
}

pub async fn of_lobby(
    costly: Costly,
    Segment(id): Segment,
    Params(params): Params<ListParams>,
    RawQuery(query): RawQuery,
) -> Handled<Response> {
    let id = LobbyId::typed(&id)?;
    let door = access::door(&costly.hall, &(&id).into(), costly.sender.person.as_ref()).await?;
    door.require_open()?;
    let event = (id != LobbyId::MAIN).then_some(door.place.name);
    respond(costly, Whose::Lobby(id), event, params, query).await
}

async fn respond(
    costly: Costly,
    whose: Whose,
    event: Option<String>,
    params: ListParams,
    query: Option<String>,
) -> Handled<Response> {
    let mut listing = params.listing(&costly, whose).await?;
    let before = params.before.unwrap_or(i64::MAX);
    let Some(format) = params
        .format
        .filter(|typed| !typed.eq_ignore_ascii_case("json"))
    else {
        let limit = params.limit.unwrap_or(USUAL_PAGE);
        return page(
            costly,
            &listing,
            before,
            limit,
            params.brief == Some(true),
            query,
        )
        .await;
    };
    let format = Format::typed(&format)?;
    let variants = listing
        .filter
        .variants
        .get_or_insert_with(|| Variant::all().collect());
    variants.retain(|&variant| format.holds(variant));
    if variants.is_empty() {
        return Err(errors::bad_field("format", "cannot hold that game; use jsonl").into());
    }
    listing.filter.only_games = true;
    let summaries = records::all(Arc::clone(&costly.hall), listing, before);
    let games = summaries.take(params.limit.unwrap_or(usize::MAX));
    let hall = Arc::clone(&costly.hall);
    let games = games.and_then(move |summary| {
        let (hall, mut event) = (Arc::clone(&hall), event.clone());
        async move {
            if let Some(fixture) = summary.header.options.fixture {
                let header = hall.store.tournament_header(fixture.tournament).await?;
                event = header.map(|header| header.plan.options.name);
            }
            Ok(Entry { summary, event })
        }
    });
    Ok(download(costly, format, "boardhall-games", games))
}

async fn page(
    costly: Costly,
    listing: &Listing,
    before: i64,
    limit: usize,
    is_brief: bool,
    query: Option<String>,
) -> Handled<Response> {
    if !(1..=LONGEST_PAGE).contains(&limit) {
        return Err(
            errors::bad_field("limit", &format!("must be from 1 to {LONGEST_PAGE}")).into(),
        );
    }
    let page = records::list(&costly.hall, listing, before, limit).await?;
    let make = if is_brief {
        StoredMatch::brief_record
    } else {
        StoredMatch::record
    };
    let line = move |stored| -> Piece {
        let write = |record| Format::Lines.write(record);
        Box::new(move || {
            Ok(Some(
                readable(make(stored).and_then(write))?.unwrap_or_default(),
            ))
        })
    };
    let lines = stream::iter(page.summaries)
        .then(fetcher(&costly))
        .map_ok(line);
    let mut response = costly.stream(JSON_LINES, lines);
    let next = page.goes_on_before.map(|before| {
        let asked = form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes());
        let next = form_urlencoded::Serializer::new(String::new())
            .append_pair("limit", &limit.to_string())
            .append_pair("before", &before.to_string())
            .extend_pairs(asked.filter(|(name, _)| name != "limit" && name != "before"))
            .finish();
        format!("<?{next}>; rel=\"next\"")
    });
    if let Some(link) = next.and_then(|link| HeaderValue::try_from(link).ok()) {
        response.headers_mut().insert(header::LINK, link);
    }
    Ok(response)
}
