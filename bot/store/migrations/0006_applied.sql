-- The interactions that have changed a campaign or a server, so that one which is delivered again changes nothing.
CREATE TABLE applied (
    interaction_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL
);
CREATE INDEX applied_by_guild ON applied (guild_id);
