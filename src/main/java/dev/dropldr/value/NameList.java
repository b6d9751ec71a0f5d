package dev.dropldr.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** Names numbered from 1 that are matched in UTF-8 text in any letter case. */
final class NameList {
    static final NameList MERIDIANS = new NameList("AM PM");
    static final NameList DOTTED_MERIDIANS = new NameList("A.M. P.M.");
    static final NameList ERAS = new NameList("AD BC");
    static final NameList DOTTED_ERAS = new NameList("A.D. B.C.");
    static final NameList ROMAN_MONTHS = new NameList("I II III IV V VI VII VIII IX X XI XII");

    private final String[] names;
    private final byte[][] upper;
    private final byte[][] lower;
    private final int charsMax;
    /** A bit for each name that may have a byte with these low bits there; together they leave about one to compare. */
    private final int[] byFirstByte = new int[32];

    private final int[] byThirdByte = new int[32];

    /** The names are in upper case, and each letter has as many bytes in lower case. */
    NameList(String separatedByBlanks) {
        names = separatedByBlanks.split(" ");
        upper = new byte[names.length][];
        lower = new byte[names.length][];
        int longest = 0;
        for (int i = 0; i < names.length; i++) {
            upper[i] = names[i].getBytes(UTF_8);
            lower[i] = names[i].toLowerCase(Locale.ROOT).getBytes(UTF_8);
            mark(byFirstByte, 0, i);
            mark(byThirdByte, 2, i);
            longest = Math.max(longest, names[i].length());
        }
        charsMax = longest;
    }

    private void mark(int[] candidates, int offset, int index) {
        for (int bits = 0; bits < candidates.length; bits++) {
            if (offset >= upper[index].length
                    || (upper[index][offset] & 0x1F) == bits
                    || (lower[index][offset] & 0x1F) == bits) {
                candidates[bits] |= 1 << index;
            }
        }
    }

    /** The number of the longest name that starts at {@code from}, or 0. */
    int match(byte[] text, int from, int to) {
        int best = 0;
        int candidates = to - from < 3 ? -1 : byThirdByte[text[from + 2] & 0x1F] & byFirstByte[text[from] & 0x1F];
        for (candidates &= (1 << upper.length) - 1; candidates != 0; candidates &= candidates - 1) {
            int i = Integer.numberOfTrailingZeros(candidates);
            if (matches(i, text, from, to) && (best == 0 || upper[i].length > byteLength(best))) {
                best = i + 1;
            }
        }
        return best;
    }

    private boolean matches(int index, byte[] text, int from, int to) {
        byte[] name = upper[index];
        if (to - from < name.length) {
            return false;
        }
        for (int i = 0; i < name.length; i++) {
            if (text[from + i] != name[i] && text[from + i] != lower[index][i]) {
                return false;
            }
        }
        return true;
    }

    int byteLength(int number) {
        return upper[number - 1].length;
    }

    String name(int number) {
        return names[number - 1];
    }

    String paddedName(int number) {
        String name = name(number);
        return name.length() == charsMax ? name : name + " ".repeat(charsMax - name.length());
    }
}
