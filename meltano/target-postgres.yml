# Made from `target-postgres --about --format json`. Do not edit.
name: target-postgres
namespace: target_postgres
variant: singer-pipes
description: Loads Singer streams into PostgreSQL tables.
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: target-postgres
capabilities:
- about
- batch
- activate-version
- hard-delete
settings_group_validation:
- - host
  - user
  - database
settings:
- name: host
  kind: string
  description: The server's name or address.
- name: port
  kind: integer
  description: "The server's port. Default: `5432`."
- name: user
  kind: string
  description: The user to log in as.
- name: password
  kind: string
  sensitive: true
  description: The user's password.
- name: database
  kind: string
  description: The database of the tables.
- name: ssl_mode
  kind: string
  description: "As libpq's `sslmode`. The default is `verify-full`, or `prefer` for a loopback host without `ca_file`. One of `disable`, `allow`, `prefer`, `require`, `verify-ca`, `verify-full`."
- name: ssl_enable
  kind: boolean
  description: "Without `ssl_mode`, `true` stands for `verify-full` and `false` for `prefer`."
- name: ca_file
  kind: string
  description: "A PEM file of the certificates to trust for TLS, in place of Java's own."
- name: query_timeout
  kind: string
  description: "The longest that the server may be silent during a request. Default: `15m`."
- name: default_target_schema
  kind: string
  description: "The schema of the tables, made if it is missing. By default, the first on the user's search path."
- name: sanitize_null_text_characters
  kind: boolean
  description: "Store U+FFFD for each NUL in text and JSON. Otherwise a record with one is a bad record. Default: `false`."
- name: translate_values
  kind: boolean
  description: "Accept `True`, `yes`, `f` and the like for a boolean, and `\"\"` or `0000-00-00` as null for a number, boolean or date. Default: `false`."
- name: drop_removed_columns
  kind: boolean
  description: "Drop the column of a property that has left the schema. Default: `false`."
- name: load_method
  kind: string
  description: "`upsert` keeps the last record of each key, `append-only` ignores keys, and `overwrite` replaces each stream's rows. One of `upsert`, `append-only`, `overwrite`. Default: `upsert`."
- name: update_streams
  kind: array
  description: "Streams whose tables are made anew from the SCHEMA, which erases their rows. The flag `--update-streams` adds to it."
- name: hard_delete
  kind: boolean
  description: "A record with `_sdc_deleted_at` deletes its key. Default: `false`."
- name: add_record_metadata
  kind: boolean
  description: "Add Meltano's `_sdc_` columns. Default: `false`."
- name: streams
  kind: string
  description: "Settings for single streams, by name. They win over the SCHEMA."
- name: max_batch_size
  kind: integer
  description: "The most records in one batch. A batch also closes when it takes too much memory. Default: `1000000`."
- name: max_delay_time
  kind: string
  description: "The longest that a record waits for its batch to fill. Default: `5s`."
- name: max_retries
  kind: integer
  description: "How often a passing failure is tried again. The wait doubles from 0.25 s to 15 s. Default: `8`."
- name: validate_records
  kind: boolean
  description: "Check each record against the whole of its JSON Schema. Default: `false`."
- name: dead_letter_file
  kind: string
  description: "A file that bad records are added to, with the reason, so that the run goes on."
- name: max_bad_records
  kind: integer
  description: "The run fails when a stream has more bad records than this in a row. Default: `1000`."
- name: max_line_bytes
  kind: integer
  description: "The longest line that is read. A longer one stops the run. Default: `134217728`."
- name: logging_level
  kind: string
  description: "The least important log lines that are written. One of `trace`, `debug`, `info`, `warn`, `warning`, `error`. Default: `info`."
