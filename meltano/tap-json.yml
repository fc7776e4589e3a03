# Made from `tap-json --about --format json`. Do not edit.
name: tap-json
namespace: tap_json
variant: singer-pipes
description: Reads JSON files or standard input as a Singer stream.
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: tap-json
capabilities:
- about
- catalog
- discover
- state
settings:
- name: paths
  kind: array
  description: "The files to read, plain or gzip, with `*`, `**`, `?`, `[]` and `{}` as globs. Without it, standard input."
- name: stream
  kind: string
  description: "The stream's name. Default: `records`."
- name: key_properties
  kind: array
  description: The properties that identify a record.
- name: schema
  kind: string
  description: "The records' JSON Schema. Without it, the schema is inferred, and widened as records come."
- name: max_record_bytes
  kind: integer
  description: "The longest record that is read. A longer one stops the run. Default: `133169152`."
- name: dead_letter_file
  kind: string
  description: "A file that bad records are added to, with the reason, so that the run goes on."
- name: max_bad_records
  kind: integer
  description: "The run fails when a stream has more bad records than this in a row. Default: `1000`."
- name: logging_level
  kind: string
  description: "The least important log lines that are written. One of `trace`, `debug`, `info`, `warn`, `warning`, `error`. Default: `info`."
