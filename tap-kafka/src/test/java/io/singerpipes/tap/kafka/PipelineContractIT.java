package io.singerpipes.tap.kafka;

import io.singerpipes.testkit.contract.LongForm;

/** A stream that comes through a pipeline keeps the contract too. */
@LongForm
class PipelineContractIT extends ContractIT {
    @Override
    String members() {
        return KafkaFixture.deduplication("1h");
    }
}
