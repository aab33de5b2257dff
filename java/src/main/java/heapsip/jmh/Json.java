package heapsip.jmh;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the heapsip command's own JSON, so that the jar needs no library. It does not validate. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Returns a Map, List, String, Double, Boolean or null. */
    static Object parse(String text) {
        return new Json(text).value();
    }

    private Object value() {
        if (take('{')) {
            Map<Object, Object> fields = new HashMap<>();
            while (!take('}')) {
                fields.put(value(), value());
            }
            return fields;
        }
        if (take('[')) {
            List<Object> items = new ArrayList<>();
            while (!take(']')) {
                items.add(value());
            }
            return items;
        }
        return take('"') ? restOfString() : literal();
    }

    /** Skips separators, and then the expected character if it is next. */
    private boolean take(char expected) {
        while (" \n,:".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        boolean found = text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    /** Only quotes and backslashes are unescaped: control characters are safer printed as they came. */
    private String restOfString() {
        StringBuilder string = new StringBuilder();
        for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
            boolean escapes = next == '\\' && "\"\\".indexOf(text.charAt(at)) >= 0;
            string.append(escapes ? text.charAt(at++) : next);
        }
        return string.toString();
    }

    private Object literal() {
        int start = at;
        while (" \n,]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        switch (word) {
            case "null":
                return null;
            case "true":
            case "false":
                return Boolean.valueOf(word);
            default:
                return Double.valueOf(word);
        }
    }
}
