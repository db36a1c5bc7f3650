-- Used only where several processes share the database. Rows are deleted after a quarter of an hour.
CREATE TABLE claims (
    interaction_id BIGINT PRIMARY KEY,
    claimed_at BIGINT NOT NULL
);
CREATE INDEX claims_by_age ON claims (claimed_at);
