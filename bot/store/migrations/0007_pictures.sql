-- Pictures that lie under maps. Discord's own links expire, so each is kept here, as a JPEG in base 64.
CREATE TABLE pictures (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (guild_id, digest)
);
