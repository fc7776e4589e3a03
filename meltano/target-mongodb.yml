# Made from `target-mongodb --about --format json`. Do not edit.
name: target-mongodb
namespace: target_mongodb
variant: singer-pipes
description: Loads a Singer stream into MongoDB.
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: target-mongodb
capabilities:
- about
- batch
- activate-version
- hard-delete
settings_group_validation:
- - connection_string
settings:
- name: connection_string
  kind: string
  sensitive: true
  description: "A `mongodb://` or `mongodb+srv://` address, with any of the driver's options."
- name: database
  kind: string
  description: "The database of the collections, if the address names none or another."
- name: username
  kind: string
  description: "The user to log in as, in place of the address's."
- name: password
  kind: string
  sensitive: true
  description: The password of `username`. It needs no escaping.
- name: ca_file
  kind: string
  description: "A PEM file of the certificates to trust for TLS, in place of Java's own."
- name: query_timeout
  kind: string
  description: "The longest that the server may be silent during a request. Default: `15m`."
- name: collection
  kind: string
  description: "The collection of a run's one stream, in place of the stream's name."
- name: translate_values
  kind: boolean
  description: "Accept `True`, `yes`, `f` and the like for a boolean, and `\"\"` or `0000-00-00` as null for a number, boolean or date. Default: `false`."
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
