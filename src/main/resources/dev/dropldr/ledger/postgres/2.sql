-- The ledger, version 2. dropldr runs this at first use; a DBA may run it beforehand as the loader's user.

-- A row for each daemon that runs, or that fell silent in the last day.
CREATE TABLE dropldr_daemons (
  daemon            varchar(400) NOT NULL, -- as in dropldr_loads
  host_name         varchar(400) NOT NULL,
  process_id        bigint NOT NULL,
  dropldr_version   varchar(64) NOT NULL,
  inbox             varchar(4000) NOT NULL,
  takeover_ms       bigint NOT NULL, -- after this long with no beat, another daemon takes its claims
  started_at        timestamptz NOT NULL, -- by the database's clock
  beat_at           timestamptz NOT NULL, -- likewise
  taken_by          varchar(400), -- the daemon that found it silent
  CONSTRAINT dropldr_daemons_pk PRIMARY KEY (daemon)
);

INSERT INTO dropldr_schema (version) VALUES (2);
