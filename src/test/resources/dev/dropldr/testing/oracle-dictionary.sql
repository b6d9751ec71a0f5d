-- The views of the Oracle Database Reference, "Static Data Dictionary Views", with the columns that dropldr reads.
CREATE SCHEMA SCOTT;

CREATE VIEW nls_database_parameters AS SELECT 'NLS_CHARACTERSET' AS parameter, 'AL32UTF8' AS "VALUE";

CREATE VIEW all_synonyms AS
SELECT synonym_schema AS owner, synonym_name, synonym_for_schema AS table_owner, synonym_for AS table_name,
  CAST(NULL AS VARCHAR) AS db_link
FROM information_schema.synonyms;

CREATE VIEW all_objects AS
SELECT table_schema AS owner, table_name AS object_name, DECODE(table_type, 'VIEW', 'VIEW', 'TABLE') AS object_type
FROM information_schema.tables WHERE table_schema NOT IN ('PUBLIC', 'INFORMATION_SCHEMA')
UNION ALL SELECT owner, synonym_name, 'SYNONYM' FROM public.all_synonyms;

CREATE VIEW all_triggers AS
SELECT event_object_schema AS table_owner, event_object_table AS table_name FROM information_schema.triggers;

CREATE VIEW all_constraints AS
SELECT c.constraint_schema AS owner, c.constraint_name, c.table_name,
  DECODE(c.constraint_type, 'FOREIGN KEY', 'R', 'PRIMARY KEY', 'P', 'UNIQUE', 'U', 'C') AS constraint_type,
  r.unique_constraint_schema AS r_owner, r.unique_constraint_name AS r_constraint_name, 'ENABLED' AS status
FROM information_schema.table_constraints c
LEFT JOIN information_schema.referential_constraints r USING (constraint_schema, constraint_name);

CREATE VIEW all_cons_columns AS
SELECT constraint_schema AS owner, constraint_name, table_name, column_name,
  COALESCE(position_in_unique_constraint, ordinal_position) AS position
FROM information_schema.key_column_usage;

-- H2 forgets part of a declaration: the comment N marks NVARCHAR2, and a check marks a length in bytes.
CREATE VIEW all_tab_cols AS
SELECT table_schema AS owner, table_name, column_name, ordinal_position AS internal_column_id,
  CASE data_type
    WHEN 'CHARACTER VARYING' THEN DECODE(remarks, 'N', 'NVARCHAR2', 'VARCHAR2')
    WHEN 'CHARACTER' THEN 'CHAR'
    WHEN 'CHARACTER LARGE OBJECT' THEN 'CLOB'
    WHEN 'BINARY LARGE OBJECT' THEN 'BLOB'
    WHEN 'BINARY VARYING' THEN 'RAW'
    WHEN 'REAL' THEN 'BINARY_FLOAT'
    WHEN 'DOUBLE PRECISION' THEN 'BINARY_DOUBLE'
    WHEN 'BOOLEAN' THEN 'BOOLEAN'
    WHEN 'TIMESTAMP' THEN DECODE(datetime_precision, 0, 'DATE', 'TIMESTAMP(' || datetime_precision || ')')
    WHEN 'TIMESTAMP WITH TIME ZONE' THEN 'TIMESTAMP(' || datetime_precision || ') WITH TIME ZONE'
    WHEN 'INTERVAL' THEN DECODE(interval_type, 'YEAR TO MONTH', 'INTERVAL YEAR(2) TO MONTH', 'INTERVAL DAY(2) TO SECOND(6)')
    ELSE 'NUMBER'
  END AS data_type,
  LEAST(character_maximum_length, 4000) AS data_length,
  CASE data_type WHEN 'NUMERIC' THEN numeric_precision END AS data_precision,
  COALESCE(numeric_scale, datetime_precision) AS data_scale,
  LEAST(character_maximum_length, 4000) AS char_length,
  CASE WHEN EXISTS (
    SELECT 1 FROM information_schema.table_constraints k
    WHERE k.table_name = c.table_name AND k.constraint_name LIKE 'BYTE_LIMIT%$' || c.column_name)
  THEN 'B' ELSE 'C' END AS char_used,
  DECODE(is_nullable, 'NO', 'N', 'Y') AS nullable,
  LENGTH(column_default) AS default_length,
  is_identity AS identity_column,
  DECODE(is_generated, 'NEVER', 'NO', 'YES') AS virtual_column,
  'YES' AS user_generated
FROM information_schema.columns c;
