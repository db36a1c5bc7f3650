CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    version BIGINT NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE encounters (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    version BIGINT NOT NULL,
    open INTEGER NOT NULL,
    header TEXT NOT NULL,
    -- The log rows on top of the undo and redo stacks.
    undo_at BIGINT,
    redo_at BIGINT,
    -- When a waiting attack times out, in seconds since 1970.
    due_at BIGINT,
    board_id BIGINT
);
CREATE UNIQUE INDEX one_open_encounter_a_channel ON encounters (channel_id) WHERE open = 1;
CREATE INDEX encounters_by_channel ON encounters (channel_id, id);
CREATE INDEX encounters_by_guild ON encounters (guild_id);
CREATE INDEX encounters_due ON encounters (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE combatants (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    id BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (encounter_id, id)
);

CREATE TABLE log (
    encounter_id BIGINT NOT NULL REFERENCES encounters (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    interaction_id BIGINT UNIQUE,
    user_id BIGINT NOT NULL,
    label TEXT NOT NULL,
    events TEXT NOT NULL,
    previous TEXT NOT NULL,
    -- The row under this one on its stack, and the action that an undo or redo reverses.
    below BIGINT,
    origin BIGINT NOT NULL,
    PRIMARY KEY (encounter_id, version)
);
