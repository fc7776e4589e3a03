# Made from `target-rabbitmq --about --format json`. Do not edit.
name: target-rabbitmq
namespace: target_rabbitmq
variant: singer-pipes
description: Publishes each Singer record to RabbitMQ as a persistent JSON message.
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: target-rabbitmq
capabilities:
- about
- batch
settings:
- name: uri
  kind: string
  sensitive: true
  description: The broker as `amqp://user:password@host:port/vhost` or `amqps://...`. The settings below win over it.
- name: host
  kind: string
  description: The broker's name or address. It or `uri` is required.
- name: port
  kind: integer
  description: "The AMQP port: 5672 by default, and 5671 with `secure`."
- name: username
  kind: string
  description: "The user to log in as. Default: `guest`."
- name: password
  kind: string
  sensitive: true
  description: "The user's password: `guest` by default."
- name: vhost
  kind: string
  description: "The virtual host. Default: `/`."
- name: secure
  kind: boolean
  description: "Use TLS. It is the default with `ca_file`, with `amqps://` and on port 5671."
- name: ca_file
  kind: string
  description: "A PEM file of the certificates to trust for TLS, in place of Java's own."
- name: timeout
  kind: string
  description: "The longest that the broker may be silent before the connection is made anew. Default: `60s`."
- name: blocked_timeout
  kind: string
  description: "The longest that the broker may block publishing, as it does when it is short of memory or disk. Default: `5m`."
- name: exchange
  kind: string
  description: "The exchange to publish to. Without one, messages go straight to `queue`."
- name: exchange_type
  kind: string
  description: "The type to declare a missing exchange with: `topic` if `routing_key` has fields, and otherwise `direct`. One of `direct`, `topic`, `fanout`, `headers`."
- name: routing_key
  kind: string
  description: "The routing key: `{stream}` by default. `{name}` and `{outer.inner}` stand for fields of the record."
- name: queue
  kind: string
  description: "The queue to declare and bind: `{stream}` by default, but none if `exchange` comes with a `routing_key` or is a `fanout`."
- name: queue_type
  kind: string
  description: "The type to declare a missing queue with. The virtual host has a default. One of `classic`, `quorum`, `stream`."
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
