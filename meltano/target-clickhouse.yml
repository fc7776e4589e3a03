# Made from `target-clickhouse --about --format json`. Do not edit.
name: target-clickhouse
namespace: target_clickhouse
variant: singer-pipes
description: "Loads a Singer stream into ClickHouse, with a child table for each array."
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: target-clickhouse
capabilities:
- about
- batch
- activate-version
- hard-delete
settings_group_validation:
- - host
  - database
settings:
- name: host
  kind: string
  description: The server's name or address.
- name: port
  kind: integer
  description: "The HTTP port: 8123 by default, and 8443 with `secure`."
- name: username
  kind: string
  description: "The user to log in as. Default: `default`."
- name: password
  kind: string
  sensitive: true
  description: The user's password.
- name: database
  kind: string
  description: The database of the tables.
- name: secure
  kind: boolean
  description: "Use HTTPS. It is the default with `ca_file`, and on ports 443 and 8443."
- name: ca_file
  kind: string
  description: "A PEM file of the certificates to trust for TLS, in place of Java's own."
- name: query_timeout
  kind: string
  description: "The longest that the server may be silent during a request. Default: `15m`."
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
- name: subtable_separator
  kind: string
  description: "What joins the parts of a flattened column's name, and of a child table's. Default: `__`."
- name: translate_values
  kind: boolean
  description: "Accept `True`, `yes`, `f` and the like for a boolean, and `\"\"` or `0000-00-00` as null for a number, boolean or date. Default: `false`."
- name: drop_removed_columns
  kind: boolean
  description: "Drop a column, and its history, when its property leaves the schema. Default: `false`."
- name: extra_active_tables
  kind: array
  description: "Tables that ACTIVE_STREAMS leaves alone, with their children."
- name: ignore_active_streams
  kind: boolean
  description: "Rename no table on ACTIVE_STREAMS. Default: `false`."
- name: finalize_concurrency
  kind: integer
  description: "How many streams are written, or finished, at the same time. Default: `3`."
- name: compress
  kind: boolean
  description: Compress the rows on their way. It is the default unless `host` is this machine.
- name: insert_stream_timeout_sec
  kind: integer
  description: "The longest that one INSERT may take, in seconds. Default: `180`."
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
