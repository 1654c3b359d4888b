//! Studies that are saved under a link.

use std::net::IpAddr;

use boardhall_protocol::{NewStudy, Study, build};

use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::PlayerId;
use crate::base::limits::{STUDIES_PER_PLAYER, TITLE_CHARS};
use crate::base::text;
use crate::base::time::unix_ms;
use crate::domain::files;
use crate::domain::people::Person;
use crate::runtime::hall::Hall;
use crate::store::{StoreError, studies};

/// 80 bits, since the link is all that guards a study.
const ID_CHARS: usize = 20;

/// A study whose every move is legal.
pub struct Checked {
    study: Study,
    author: PlayerId,
    tree: String,
}

/// It plays the whole tree, so it belongs in the compute pool. The id follows from the content, so
/// that saving twice makes one study.
pub fn check(new: NewStudy, author: PlayerId) -> Outcome<Checked> {
    let title = text::one_line(&new.title);
    if title.chars().count() > TITLE_CHARS {
        return Err(errors::too_long("title", TITLE_CHARS, "characters"));
    }
    let tree = serde_json::to_string(&new.tree).expect("a tree has string keys");
    let record = files::record(files::from_tree(new.tree)?)?;
    let study = build!(Study {
        study: digest(&format!("{author}\n{title}\n{tree}"))[..ID_CHARS].to_owned(),
        title,
        game: record.game,
        variant: record.variant,
        created_at: unix_ms(),
    });
    Ok(Checked {
        study,
        author,
        tree,
    })
}

pub async fn save(hall: &Hall, checked: Checked, from: IpAddr) -> Outcome<Study> {
    let Checked {
        study,
        author,
        tree,
    } = checked;
    if hall.store.study(&study.study).await?.is_none() {
        hall.throttle.studies.take(from)?;
        match hall
            .store
            .write(vec![studies::save(&study, author, tree)])
            .await
        {
            Err(StoreError::Conflict) => {}
            written => drop(written?),
        }
    }
    let (saved, _) = (hall.store.study(&study.study).await?)
        .ok_or_else(|| errors::too_many("studies_per_player", STUDIES_PER_PLAYER))?;
    Ok(saved)
}

/// With its author.
pub async fn named(hall: &Hall, id: &str) -> Outcome<(Study, PlayerId)> {
    let id = id.trim().to_ascii_lowercase();
    let found = match id.len() == ID_CHARS && id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        true => hall.store.study(&id).await?,
        false => None,
    };
    found.ok_or_else(errors::unknown_study)
}

pub async fn delete(hall: &Hall, id: &str, asker: &Person) -> Outcome {
    let (study, author) = named(hall, id).await?;
    if author != asker.id && !asker.admin {
        return Err(errors::not_the_author());
    }
    hall.store
        .write(vec![studies::delete(&study.study)])
        .await?;
    Ok(())
}
