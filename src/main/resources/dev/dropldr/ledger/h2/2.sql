-- The ledger, version 2. dropldr runs this at first use; a DBA may run it beforehand as the loader's user.

-- A row for each daemon that runs, or that fell silent in the last day. Daemons on H2 keep no heartbeat, so it stays empty.
CREATE TABLE dropldr_daemons (
  daemon            VARCHAR(400) NOT NULL, -- as in dropldr_loads
  host_name         VARCHAR(400) NOT NULL,
  process_id        BIGINT NOT NULL,
  dropldr_version   VARCHAR(64) NOT NULL,
  inbox             VARCHAR(4000) NOT NULL,
  takeover_ms       BIGINT NOT NULL, -- after this long with no beat, another daemon takes its claims
  started_at        TIMESTAMP WITH TIME ZONE NOT NULL, -- by the database's clock
  beat_at           TIMESTAMP WITH TIME ZONE NOT NULL, -- likewise
  taken_by          VARCHAR(400), -- the daemon that found it silent
  CONSTRAINT dropldr_daemons_pk PRIMARY KEY (daemon)
);

INSERT INTO dropldr_schema (version) VALUES (2);
