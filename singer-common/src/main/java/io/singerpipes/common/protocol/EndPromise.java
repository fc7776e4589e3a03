package io.singerpipes.common.protocol;

import io.singerpipes.common.failure.RunException;

/** Whether the input has promised an end mark, and has yet to give it. */
public final class EndPromise {
    private boolean open;

    public void note(Message.Schema schema) {
        open |= schema.isSet(Message.Schema.END_PROMISED);
    }

    public void note(Message.State state) {
        open &= !state.endOfInput();
    }

    public boolean isOpen() {
        return open;
    }

    /** Call it at the end of the input. */
    public void requireKept() {
        if (open) {
            throw new RunException("the input ended without the end mark that the tap promised, so the tap has failed");
        }
    }
}
