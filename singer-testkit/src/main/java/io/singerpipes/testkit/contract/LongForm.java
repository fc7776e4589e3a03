package io.singerpipes.testkit.contract;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks a test that runs only with {@code -Dsingerpipes.long=true}. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = LongForm.PROPERTY, matches = "true")
public @interface LongForm {
    String PROPERTY = "singerpipes.long";

    /** For a test that always runs, and does more in the long form. */
    boolean IS_ON = Boolean.getBoolean(PROPERTY);
}
