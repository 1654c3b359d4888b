-- Storage format 2. Events gain the lines `withdrew`, `held` and `resumed`.

-- A row for each consumer that has yet to hear a notice. `due` is hall time.
CREATE TABLE outbox (
    id {key},
    consumer TEXT NOT NULL,
    notice TEXT NOT NULL,
    due BIGINT NOT NULL
);
CREATE INDEX outbox_by_consumer ON outbox (consumer, due);

-- The host's deadlines, under which each match's `wake` was worked out.
ALTER TABLE hall ADD COLUMN deadlines TEXT NOT NULL DEFAULT '';

-- The date of the last visit, to the day. Zero if it is not known.
ALTER TABLE players ADD COLUMN seen_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN deleted BIGINT NOT NULL DEFAULT 0;

ALTER TABLE members ADD COLUMN expelled BIGINT NOT NULL DEFAULT 0;
UPDATE members SET expelled = 1 WHERE admitted = 0 AND muted = 0 AND banned = 0 AND place <> 'main';

ALTER TABLE matches ADD COLUMN listed BIGINT NOT NULL DEFAULT 1;
CREATE INDEX unfinished_by_lobby ON matches (lobby, key) WHERE finished_at IS NULL;

CREATE TABLE armies (
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    layout TEXT NOT NULL,
    PRIMARY KEY (player, name)
);

-- A node of format 1 that was cut off during the upgrade can then never take a lease again.
ALTER TABLE nodes RENAME COLUMN beat_at TO renewed_at;
