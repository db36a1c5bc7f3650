-- The board as /encounter status last posted it. The first board stays pinned, since every pin posts a notice.
ALTER TABLE encounters ADD COLUMN copy_id BIGINT;
