/** Work on other threads, and the clocks that bound each wait. */
@NullMarked
package io.singerpipes.common.concurrent;

import org.jspecify.annotations.NullMarked;
