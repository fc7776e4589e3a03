# Made from `tap-kafka --about --format json`. Do not edit.
name: tap-kafka
namespace: tap_kafka
variant: singer-pipes
description: "Reads Kafka topics of JSON messages, and can deduplicate and join them on the way."
pip_url: "${SINGER_PIPES_PIP_URL}"
executable: tap-kafka
capabilities:
- about
- catalog
- discover
- state
settings_group_validation:
- - brokers
  - topics
settings:
- name: brokers
  kind: array
  description: "Some of the cluster's brokers, each as `host:port`."
- name: protocol
  kind: string
  description: "The security protocol. `SASL_SSL` is as good as `sasl-ssl`. One of `plaintext`, `ssl`, `sasl-plaintext`, `sasl-ssl`. Default: `plaintext`."
- name: mechanism
  kind: string
  description: "The SASL mechanism. One of `plain`, `scram-sha-256`, `scram-sha-512`. Default: `plain`."
- name: username
  kind: string
  description: The SASL user.
- name: password
  kind: string
  sensitive: true
  description: "The SASL password as it is, not in base64."
- name: skip_auth
  kind: boolean
  description: "Do not log in, whatever `protocol` and `username` say. TLS stays on. Default: `false`."
- name: root_ca
  kind: string
  description: "The certificates to trust for TLS, as PEM text or the base64 of it."
- name: ca_file
  kind: string
  description: "A PEM file of the certificates to trust for TLS, in place of Java's own."
- name: client_properties
  kind: string
  sensitive: true
  description: "More properties for Kafka's clients and for Kafka Streams, such as `ssl.keystore.location`."
- name: timeout
  kind: string
  description: "The longest wait for an answer. A run fails after ten times as long without progress, and at least a minute. Default: `30s`."
- name: max_retries
  kind: integer
  description: "How often a passing failure is tried again. The wait doubles from 0.25 s to 15 s. Default: `8`."
- name: topics
  kind: array
  description: "The topics to read. Each is a stream, unless it is a source of the join."
- name: join.enabled
  kind: boolean
  description: "Whether the rest of this group applies. Default: `true`."
- name: join.type
  kind: string
  description: "The kind of join. One of `temporal`. Default: `temporal`."
- name: join.name
  kind: string
  description: "The stream's name. By default, `<left topic>_<right topic>`."
- name: join.sources
  kind: array
  description: The two topics.
- name: join.keep_unmatched
  kind: boolean
  description: "Send a left record that expires unmatched, with null for the right. Default: `false`."
- name: follow
  kind: boolean
  description: "Run until stopped, and not just to the end offsets seen at the start. Default: `false`."
- name: partitions
  kind: array
  description: "Read only these partitions, so that several instances can share the topics. By default, all."
- name: pipeline_id
  kind: string
  description: "Names the topics and groups of deduplication and joins, which need it. Instances with one id share the work."
- name: state_dir
  kind: string
  description: "The folder for the local copy of a pipeline's state. By default, `~/.cache/singer-pipes/tap-kafka`."
- name: idle_timeout
  kind: string
  description: "A partition that is read to its end, and has been silent this long, no longer holds windows open. Default: `10m`."
- name: topic_properties
  kind: string
  description: "More configuration for the topics that a pipeline creates, such as `max.message.bytes`."
- name: translate_values
  kind: boolean
  description: "Accept `True`, `yes`, `f` and the like for a boolean, and `\"\"` or `0000-00-00` as null for a number, boolean or date. Default: `false`."
- name: dead_letter_file
  kind: string
  description: "A file that bad records are added to, with the reason, so that the run goes on."
- name: max_bad_records
  kind: integer
  description: "The run fails when a stream has more bad records than this in a row. Default: `1000`."
- name: logging_level
  kind: string
  description: "The least important log lines that are written. One of `trace`, `debug`, `info`, `warn`, `warning`, `error`. Default: `info`."
