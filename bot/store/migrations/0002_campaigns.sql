CREATE TABLE campaigns (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    -- It rises with every change to the campaign's rows, in any table.
    version BIGINT NOT NULL,
    folded_name TEXT NOT NULL,
    charter TEXT NOT NULL
);
CREATE UNIQUE INDEX one_campaign_of_a_name ON campaigns (guild_id, folded_name);

CREATE TABLE campaign_channels (
    channel_id BIGINT PRIMARY KEY,
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON campaign_channels (campaign_id);

-- Roster entries, trackers, lore and prepared encounters.
CREATE TABLE campaign_records (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    id BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

-- The key gives one fight a character.
CREATE TABLE campaign_fights (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL,
    encounter_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    PRIMARY KEY (campaign_id, member_id)
);

-- An entry has a row for each purse that it touches. Holder 0 is the party.
CREATE TABLE ledger (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    entry BIGINT NOT NULL,
    holder BIGINT NOT NULL,
    holder_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    amount BIGINT NOT NULL,
    game_day BIGINT NOT NULL,
    reason TEXT NOT NULL,
    reverses BIGINT,
    PRIMARY KEY (campaign_id, entry, holder)
);

CREATE TABLE chronicle (
    campaign_id BIGINT NOT NULL REFERENCES campaigns (id) ON DELETE CASCADE,
    id BIGINT NOT NULL,
    secret INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

-- Servers that have removed the bot, and when, in seconds since 1970.
CREATE TABLE departures (
    guild_id BIGINT PRIMARY KEY,
    left_at BIGINT NOT NULL
);
