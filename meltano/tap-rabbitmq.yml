# Made from `tap-rabbitmq --about --format json`. Do not edit.
name: tap-rabbitmq
namespace: tap_rabbitmq
variant: singer-pipes
description: "Reads the JSON messages of a RabbitMQ queue as Singer records, and loses none if the pipeline fails."
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: tap-rabbitmq
capabilities:
- about
- catalog
- discover
- state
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
- name: queue
  kind: string
  description: The queue to read. With `exchange` it is `tap-rabbitmq.<exchange>.<routing_key>` by default.
- name: exchange
  kind: string
  description: "An exchange to bind the queue to. Both are declared, as durable, if they are missing."
- name: routing_key
  kind: array
  description: "The key to bind with, or several. It is required with `exchange`, unless that is a `fanout`."
- name: exchange_type
  kind: string
  description: "The type to declare a missing exchange with: `topic` if a key has a wildcard, and otherwise `direct`. One of `direct`, `topic`, `fanout`, `headers`."
- name: queue_type
  kind: string
  description: "The type to declare a missing queue with. Without it or `exchange`, the queue must exist. One of `classic`, `quorum`, `stream`."
- name: confirmed_state_file
  kind: string
  description: The file that the target's output is added to. The tap watches it to learn what is stored.
- name: confirm_timeout
  kind: string
  description: "The longest that the tap waits for a STATE to reach `confirmed_state_file`. Default: `2m`."
- name: buffer.addr
  kind: string
  description: "Redis, as `host:port`."
- name: buffer.key
  kind: string
  description: "The list of messages: `tap-rabbitmq:<vhost>:<queue>` by default. `<key>:position` goes with it."
- name: buffer.size
  kind: integer
  description: "After this many messages, the target is asked to write them. Default: `100000`."
- name: buffer.timeout
  kind: string
  description: "The longest that Redis may take to connect or to answer. Default: `30s`."
- name: buffer.username
  kind: string
  description: The user to log in as.
- name: buffer.password
  kind: string
  sensitive: true
  description: The password.
- name: buffer.database
  kind: integer
  description: "The number of the database. Default: `0`."
- name: buffer.secure
  kind: boolean
  description: Use TLS. It is the default with `ca_file`.
- name: buffer.ca_file
  kind: string
  description: "A PEM file of the certificates to trust for TLS, in place of Java's own."
- name: buffer.allow_loss
  kind: boolean
  description: "Accept a Redis that would lose the buffer on a restart or by eviction. Default: `false`."
- name: max_retries
  kind: integer
  description: "How often a passing failure is tried again. The wait doubles from 0.25 s to 15 s. Default: `8`."
- name: follow
  kind: boolean
  description: "Wait for more messages until the tap is stopped. Default: `false`."
- name: idle_timeout
  kind: string
  description: "Without `follow`, the run ends once the queue has been empty for this long. Default: `1s`."
- name: max_records
  kind: integer
  description: The run ends after this many messages.
- name: prefetch
  kind: integer
  description: "The most messages that are unacknowledged at a time. From a quorum queue it is at most 2,000. Default: `40000`."
- name: hold_redelivered
  kind: boolean
  description: "Move messages that a quorum queue has taken back twice to `<queue>.held`, before it drops them. Turn it off only for a queue that has no delivery limit, or a dead letter exchange. Default: `true`."
- name: stream
  kind: string
  description: "The name of the stream: by default that of `queue`, or else of `exchange`."
- name: schema
  kind: string
  description: "The JSON Schema of the messages. Without it, one is inferred from them."
- name: key_properties
  kind: array
  description: The fields that identify a record.
- name: routing_key_field
  kind: string
  description: "A field to add to each record, with the message's routing key."
- name: headers_field
  kind: string
  description: "A field to add to each record, with the message's headers as an object."
- name: dead_letter_file
  kind: string
  description: "A file that bad records are added to, with the reason, so that the run goes on."
- name: max_bad_records
  kind: integer
  description: "The run fails when a stream has more bad records than this in a row. Default: `1000`."
- name: logging_level
  kind: string
  description: "The least important log lines that are written. One of `trace`, `debug`, `info`, `warn`, `warning`, `error`. Default: `info`."
