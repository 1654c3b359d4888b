-- Storage format 1. Flags are 0 or 1, dates are Unix milliseconds, and `clock`, `wake` and
-- an event's `at` are hall time. {key} and {clustered} are filled in for each database.

CREATE TABLE hall (clock BIGINT NOT NULL);
INSERT INTO hall VALUES (0);

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    bot BIGINT NOT NULL DEFAULT 0,
    owner TEXT,
    password TEXT,
    admin BIGINT NOT NULL DEFAULT 0,
    deleted BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);
CREATE INDEX players_by_owner ON players (owner) WHERE owner IS NOT NULL;
CREATE INDEX players_by_age ON players (created_at);
CREATE INDEX admins ON players (admin) WHERE admin = 1;
INSERT INTO players (id, name, name_key, bot, created_at) VALUES
    ('00000000-0000-0000-0000-000000000001', 'House 1', 'house 1', 1, 0),
    ('00000000-0000-0000-0000-000000000002', 'House 2', 'house 2', 1, 0),
    ('00000000-0000-0000-0000-000000000003', 'House 3', 'house 3', 1, 0),
    ('00000000-0000-0000-0000-000000000004', 'House 4', 'house 4', 1, 0),
    ('00000000-0000-0000-0000-000000000005', 'House 5', 'house 5', 1, 0);

CREATE TABLE tokens (digest TEXT PRIMARY KEY, player TEXT NOT NULL, created_at BIGINT NOT NULL);
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE blocks (player TEXT NOT NULL, blocked TEXT NOT NULL, PRIMARY KEY (player, blocked));
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- The hall itself, whose id is empty, and each lobby.
CREATE TABLE places (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    owner TEXT,
    private BIGINT NOT NULL,
    password TEXT,
    created_at BIGINT NOT NULL
);
CREATE INDEX places_by_owner ON places (owner);
INSERT INTO places VALUES ('', 'Hall', NULL, 0, NULL, 0), ('main', 'Main', NULL, 0, NULL, 0);

CREATE TABLE members (
    place TEXT NOT NULL,
    player TEXT NOT NULL,
    admitted BIGINT NOT NULL DEFAULT 0,
    invite TEXT,
    muted BIGINT NOT NULL DEFAULT 0,
    banned BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (place, player)
);
CREATE INDEX members_by_player ON members (player);

CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    place TEXT NOT NULL,
    opens_hall BIGINT NOT NULL,
    makes_admin BIGINT NOT NULL,
    label TEXT NOT NULL,
    uses BIGINT,
    used BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);

-- A match is its options and its events. `stage`, `wake` and `seats` only help to find it.
CREATE TABLE matches (
    key {key},
    id TEXT NOT NULL UNIQUE,
    code TEXT UNIQUE,
    code_taker TEXT,
    creator TEXT NOT NULL,
    request_key TEXT,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    seat TEXT NOT NULL,
    initial_ms BIGINT,
    increment_ms BIGINT,
    per_move_ms BIGINT,
    lobby TEXT,
    opponent TEXT,
    position TEXT,
    rated BIGINT NOT NULL,
    spectators BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    stage TEXT NOT NULL,
    wake BIGINT
);
CREATE UNIQUE INDEX matches_by_request ON matches (creator, request_key) WHERE request_key IS NOT NULL;
CREATE INDEX challenges ON matches (opponent) WHERE stage = 'waiting';
CREATE INDEX matches_by_wake ON matches (wake) WHERE wake IS NOT NULL;

CREATE TABLE events (
    match_key BIGINT NOT NULL,
    rev BIGINT NOT NULL,
    at BIGINT NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (match_key, rev)
) {clustered};

CREATE TABLE seats (
    match_key BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    player TEXT NOT NULL,
    finished BIGINT NOT NULL DEFAULT 0,
    rating BIGINT,
    rating_change BIGINT,
    PRIMARY KEY (match_key, seat)
) {clustered};
CREATE INDEX seats_by_player ON seats (player, match_key);
CREATE INDEX unfinished_seats ON seats (player, finished) WHERE finished = 0;

CREATE TABLE ratings (
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    matches BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (player, game, variant)
);
CREATE INDEX leaders ON ratings (game, variant, rating);

-- `room` is the id of a match or of a lobby.
CREATE TABLE chat (
    line {key},
    room TEXT NOT NULL,
    player TEXT NOT NULL,
    spectator BIGINT NOT NULL,
    text TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX chat_by_room ON chat (room, line);
CREATE INDEX chat_by_player ON chat (player);

-- The running servers of a cluster. `beat_at` is the database's own time of the last heartbeat.
CREATE TABLE nodes (
    id BIGINT PRIMARY KEY,
    beat_at BIGINT NOT NULL,
    clock BIGINT NOT NULL,
    dead BIGINT NOT NULL DEFAULT 0
);

-- The node that has a match or a lobby in memory.
CREATE TABLE owners (room TEXT PRIMARY KEY, node BIGINT NOT NULL);
CREATE INDEX owners_by_node ON owners (node);
