# Made from `tap-clickhouse --about --format json`. Do not edit.
name: tap-clickhouse
namespace: tap_clickhouse
variant: singer-pipes
description: "Reads ClickHouse tables, views and queries as a Singer stream."
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: tap-clickhouse
capabilities:
- about
- catalog
- discover
- state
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
- name: tables
  kind: array
  description: "The tables to read, each a name or an object. With neither this nor `queries`, all."
- name: queries
  kind: string
  description: "More streams by name, each a SELECT statement or an object."
- name: max_retries
  kind: integer
  description: "How often a passing failure is tried again. The wait doubles from 0.25 s to 15 s. Default: `8`."
- name: dead_letter_file
  kind: string
  description: "A file that bad records are added to, with the reason, so that the run goes on."
- name: max_bad_records
  kind: integer
  description: "The run fails when a stream has more bad records than this in a row. Default: `1000`."
- name: logging_level
  kind: string
  description: "The least important log lines that are written. One of `trace`, `debug`, `info`, `warn`, `warning`, `error`. Default: `info`."
