# Made from `singer-map --about --format json`. Do not edit.
name: singer-map
namespace: singer_map
variant: singer-pipes
description: "Renames, picks and checks the fields of a Singer stream, between a tap and a target."
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: singer-map
capabilities:
- about
settings:
- name: field_mapping_config_path
  kind: string
  description: "A field_mapping.json, which names, converts and checks each column."
- name: fields
  kind: string
  description: "The new name for each dotted source path, or null to leave it out."
- name: jsonpath
  kind: array
  description: "JSONPath expressions that pick what is kept, in its place."
- name: keep_unmapped
  kind: boolean
  description: "Also keep the top-level properties that `fields` or the mapping file does not name. Default: `false`."
- name: key_properties
  kind: array
  description: "The key of the mapped records, by their new names. `[]` leaves the stream without one."
- name: rename
  kind: string
  description: The stream's new name.
- name: streams
  kind: string
  description: "Settings for single streams, by the name that they arrive with. They win over those above."
- name: translate_values
  kind: boolean
  description: "Accept `True`, `yes`, `f` and the like for a boolean, and `\"\"` or `0000-00-00` as null for a number, boolean or date. Default: `false`."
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
