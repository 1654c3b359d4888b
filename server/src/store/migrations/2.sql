-- Storage format 2. Events gain the lines `withdrew`, `held`, `resumed` and `gave_time`.

-- A row for each consumer that has yet to hear a notice. `due` is hall time.
-- A push waits for one `device`, and gives way to a later one on its `topic`.
CREATE TABLE outbox (
    id {key},
    consumer TEXT NOT NULL,
    notice TEXT NOT NULL,
    due BIGINT NOT NULL,
    device TEXT,
    topic TEXT
);
CREATE INDEX outbox_by_consumer ON outbox (consumer, due);
CREATE UNIQUE INDEX outbox_by_device ON outbox (device, topic);

-- A Web Push subscription. `id` and `token` are digests of its endpoint and of the token that it
-- lasts as long as. Nothing is sent to it before the date `rests_until`.
CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    token TEXT NOT NULL,
    origin TEXT NOT NULL,
    endpoint TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    kinds BIGINT NOT NULL,
    subscribed_at BIGINT NOT NULL,
    rests_until BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX devices_by_player ON devices (player);
-- The private key that signs pushes. Empty until a server has made it.
ALTER TABLE hall ADD COLUMN push_key TEXT NOT NULL DEFAULT '';

-- The host's deadlines, under which each match's `wake` was worked out.
ALTER TABLE hall ADD COLUMN deadlines TEXT NOT NULL DEFAULT '';

-- The date of the last visit, to the day. Zero if it is not known.
ALTER TABLE players ADD COLUMN seen_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN deleted BIGINT NOT NULL DEFAULT 0;

ALTER TABLE members ADD COLUMN expelled BIGINT NOT NULL DEFAULT 0;
UPDATE members SET expelled = 1 WHERE admitted = 0 AND muted = 0 AND banned = 0 AND place <> 'main';

ALTER TABLE matches ADD COLUMN listed BIGINT NOT NULL DEFAULT 1;
CREATE INDEX unfinished_by_lobby ON matches (lobby, key) WHERE finished_at IS NULL;

-- The seat and the clock of a creator who has one of their own.
ALTER TABLE matches ADD COLUMN creator_seat BIGINT;
ALTER TABLE matches ADD COLUMN creator_initial_ms BIGINT;
ALTER TABLE matches ADD COLUMN creator_increment_ms BIGINT;
ALTER TABLE matches ADD COLUMN creator_per_move_ms BIGINT;
ALTER TABLE matches ADD COLUMN move_limit_ms BIGINT;
ALTER TABLE matches ADD COLUMN handicap TEXT;

-- The winner's seat or `draw`, for lists and scores. Null if unfinished or aborted.
ALTER TABLE matches ADD COLUMN verdict TEXT;
UPDATE matches SET verdict = (
    SELECT CASE WHEN event LIKE 'ended first %' THEN 'first'
                WHEN event LIKE 'ended second %' THEN 'second'
                WHEN event NOT LIKE 'ended - aborted %' THEN 'draw' END
    FROM events WHERE match_key = matches.key AND event LIKE 'ended %' ORDER BY rev DESC LIMIT 1
) WHERE stage = 'finished';
CREATE INDEX decided_by_lobby ON matches (lobby, key) WHERE verdict IS NOT NULL AND lobby IS NOT NULL;

CREATE TABLE armies (
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    layout TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

-- A tournament is its options, as the protocol's JSON, and its events. `stage`, `entrants`,
-- `finished_at`, `wake` and the table `entrants` only help to find it.
CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    organiser TEXT NOT NULL,
    request_key TEXT,
    lobby TEXT NOT NULL,
    options TEXT NOT NULL,
    starts_at BIGINT,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    stage TEXT NOT NULL,
    entrants BIGINT NOT NULL,
    wake BIGINT
);
CREATE UNIQUE INDEX tournaments_by_request ON tournaments (organiser, request_key);
CREATE INDEX tournaments_by_lobby ON tournaments (lobby, finished_at);
CREATE INDEX tournaments_by_wake ON tournaments (wake) WHERE wake IS NOT NULL;
CREATE INDEX tournaments_by_start ON tournaments (starts_at) WHERE stage = 'open';

CREATE TABLE tournament_events (
    tournament TEXT NOT NULL,
    rev BIGINT NOT NULL,
    at BIGINT NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (tournament, rev)
) {clustered};

-- `is_in` is 0 for someone who has withdrawn or was removed.
CREATE TABLE entrants (
    tournament TEXT NOT NULL,
    player TEXT NOT NULL,
    is_in BIGINT NOT NULL,
    PRIMARY KEY (tournament, player)
) {clustered};
CREATE INDEX entrants_by_player ON entrants (player);

ALTER TABLE matches ADD COLUMN tournament TEXT;
ALTER TABLE matches ADD COLUMN round BIGINT;

-- A match's review, as the protocol's JSON. Until that is there, the row waits in a queue by `place`,
-- `asker` is a digest of who asked, and a worker may hold it until a hall time.
CREATE TABLE reviews (
    match_id TEXT PRIMARY KEY,
    asker TEXT,
    place BIGINT NOT NULL,
    held_until BIGINT NOT NULL DEFAULT 0,
    progress DOUBLE PRECISION NOT NULL DEFAULT 0,
    review TEXT
);
CREATE INDEX queued_reviews ON reviews (asker, held_until) WHERE asker IS NOT NULL;

-- `steps` is JSON. A mined puzzle has the id of its match as `source`.
CREATE TABLE puzzles (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    position TEXT NOT NULL,
    steps TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    tries BIGINT NOT NULL,
    is_mined BIGINT NOT NULL,
    source TEXT
);
CREATE INDEX puzzles_by_rating ON puzzles (game, variant, is_mined, rating);
-- The digest of the starter puzzles that were last copied into that table.
ALTER TABLE hall ADD COLUMN starter_puzzles TEXT NOT NULL DEFAULT '';

-- Only a player's first try at each puzzle.
CREATE TABLE puzzle_tries (
    player TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    solved BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (player, puzzle)
) {clustered};

CREATE TABLE solver_ratings (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    tries BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (player, game, variant)
);

-- `tree` is the protocol's JSON.
CREATE TABLE studies (
    id TEXT PRIMARY KEY,
    author TEXT NOT NULL,
    title TEXT NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    tree TEXT NOT NULL
);
CREATE INDEX studies_by_author ON studies (author);

-- A node of format 1 that was cut off during the upgrade can then never take a lease again.
ALTER TABLE nodes RENAME COLUMN beat_at TO renewed_at;

-- House level 6 lies between 4 and 5. A player who has its name already keeps that name's key.
INSERT INTO players (id, name, name_key, bot, created_at)
SELECT '00000000-0000-0000-0000-000000000006', 'House 4.5',
    CASE WHEN EXISTS (SELECT 1 FROM players WHERE name_key = 'house 4.5')
         THEN '00000000-0000-0000-0000-000000000006' ELSE 'house 4.5' END,
    1, 0;
