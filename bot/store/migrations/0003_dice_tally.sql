CREATE TABLE dice_tally (
    guild_id BIGINT NOT NULL,
    face INTEGER NOT NULL,
    rolled BIGINT NOT NULL,
    PRIMARY KEY (guild_id, face)
);
