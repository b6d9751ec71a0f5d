package dev.dropldr.value.sql;

import dev.dropldr.value.OracleError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Respells Oracle's SQL for PostgreSQL and H2, with a {@code ?} for each part that is evaluated in process. */
final class QueryWriter {
    private static final int CHARS_MAX = 4 << 20;
    private static final String AS_TEXT = "CAST(%s AS VARCHAR)";
    private static final Set<String> BEFORE_FILTER = Set.of("WHERE", "ON", "AND", "OR");

    private final List<Token> tokens;
    private final QueryTypes types;
    private final boolean postgres;
    private final StringBuilder sql = new StringBuilder();
    private final List<Node> parameters = new ArrayList<>();
    private final @Nullable OracleQuery statement;
    private @Nullable Node droppedCondition;
    private boolean filtering;

    QueryWriter(List<Token> tokens, QueryTypes types, boolean postgres) {
        this(tokens, types, postgres, null);
    }

    /** @param statement if set, there are no parameters: what can be evaluated in process becomes a literal */
    QueryWriter(List<Token> tokens, QueryTypes types, boolean postgres, @Nullable OracleQuery statement) {
        this.tokens = tokens;
        this.types = types;
        this.postgres = postgres;
        this.statement = statement;
    }

    boolean isForPostgres() {
        return postgres;
    }

    /** The SELECT that gives the node's value. */
    String select(Node node) {
        sql.append(node.kind() == Node.Kind.QUERY ? "" : "SELECT ");
        write(node);
        return sql.toString();
    }

    /** What each {@code ?} stands for. */
    List<Node> parameters() {
        return parameters;
    }

    @SuppressWarnings("ReferenceEquality") // One place in the text is meant, and comparing whole trees is slow.
    private void write(Node node) {
        bounded(sql.length());
        if (node == droppedCondition) {
            sql.append("1 = 1");
        } else if (node.isLiteral()) {
            sql.append(node.kind() == Node.Kind.NUMBER ? node.name() : quoted(node.name()));
        } else if (statement != null) {
            writeInStatement(node, statement);
        } else if (node.local() && !(node.isBuiltin("-") && node.operand(0).isLiteral())) {
            parameters.add(node);
            sql.append('?');
        } else {
            writeForDatabase(node);
        }
    }

    private void writeForDatabase(Node node) {
        if (node.kind() == Node.Kind.QUERY) {
            writeQuery(node);
        } else if (node.kind() == Node.Kind.PARENTHESES) {
            template("(0)", node);
        } else if (node.kind() != Node.Kind.BUILTIN || !respell(node)) {
            copy(node, node.first(), node.end());
        }
    }

    private void writeInStatement(Node node, OracleQuery whole) {
        String respelt = whole.respell(node);
        if (respelt != null) {
            sql.append(respelt);
        } else if (node.kind() == Node.Kind.NAME && node.name().equalsIgnoreCase("ROWNUM") && postgres) {
            sql.append("ROW_NUMBER() OVER ()");
        } else {
            writeForDatabase(node);
        }
    }

    /** The node's SQL by itself. */
    String render(Node node) {
        int start = sql.length();
        write(node);
        String text = sql.substring(start).strip();
        sql.setLength(start);
        return bounded(text);
    }

    static String bounded(String sql) {
        bounded(sql.length());
        return sql;
    }

    static void bounded(int chars) {
        if (chars > CHARS_MAX) {
            throw new OracleError(900, "the sub-query grows past " + CHARS_MAX + " characters; nest fewer DECODEs");
        }
    }

    private void writeOperand(Node parent, Node operand) {
        if (statement != null) {
            sql.append(statement.operand(parent, operand));
        } else if (parent.kind() == Node.Kind.QUERY) {
            boolean outer = filtering;
            filtering = tokens.get(operand.first() - 1).isAny(BEFORE_FILTER);
            write(operand);
            filtering = outer;
        } else {
            switch (types.wanted(parent, operand)) {
                case NUMBER -> writeInArithmetic(operand);
                case TEXT -> writeTextArgument(parent, operand);
                default -> write(operand);
            }
        }
    }

    /** Testing its type would cost a value its index, and on PostgreSQL make text of bytes. */
    private void writeTextArgument(Node call, Node argument) {
        boolean untested =
                postgres ? !types.isComputed(argument) : call.isBuiltin("LIKE") && argument.kind() == Node.Kind.NAME;
        if (untested && !argument.local()) {
            write(argument);
        } else {
            // H2's SUBSTRING leaves bytes as bytes, and makes text of all else.
            writeAsText(argument, postgres ? AS_TEXT : "SUBSTRING(%s FROM 1)");
        }
    }

    /** With no type, a text would take that of a whole number or an interval beside it, and a NULL might find none. */
    private void writeInArithmetic(Node node) {
        Type type = node.local() && node.kind() != Node.Kind.NUMBER ? types.of(node) : Type.UNKNOWN;
        if (type == Type.TEXT || type == Type.NUMBER) {
            // A cast to NUMERIC would not suit a function of whole numbers.
            sql.append('(');
            write(type == Type.TEXT ? applied("TO_NUMBER", node) : node);
            sql.append(" + 0)");
        } else if ((type == Type.DATE || type == Type.TIMESTAMP) && !(postgres && isInDifference(node))) {
            sql.append("CAST(");
            write(node);
            sql.append(" AS TIMESTAMP").append(type == Type.DATE ? "(0))" : postgres ? ")" : "(9))");
        } else {
            write(node);
        }
    }

    /** Left uncast there, a date can take the type of a {@code date} column, so that PostgreSQL counts days. */
    private boolean isInDifference(Node node) {
        Token before = tokens.get(node.first() - 1);
        return before.is("-") || (!before.is("+") && tokens.get(node.end()).is("-"));
    }

    /** @param otherwise the SQL for a value of the database's that is no number */
    private void writeAsText(Node node, String otherwise) {
        if (types.of(node) == Type.TEXT || node.isNull() || !NumberText.canTest(node, postgres)) {
            write(node);
        } else if (node.local()) {
            write(applied("TO_CHAR", node));
        } else {
            int first = parameters.size();
            String value = render(node);
            List<Node> once = List.copyOf(parameters.subList(first, parameters.size()));
            boolean mayBeIndexed = postgres && filtering && once.isEmpty() && otherwise.equals(AS_TEXT);
            String plain = otherwise.formatted(value);
            sql.append(mayBeIndexed ? plain : NumberText.ifNumber(value, plain, postgres));
            for (int i = 1; i < NumberText.MENTIONS; i++) {
                parameters.addAll(once);
            }
        }
    }

    private void writeCast(Node node, String type) {
        sql.append("CAST(");
        writeAsText(node, AS_TEXT);
        sql.append(" AS ").append(type).append(')');
    }

    private boolean respell(Node node) {
        int count = node.operands().size();
        if (node.name().equals("DECODE")) {
            writeDecode(node);
            return true;
        }
        if (node.name().equals("NVL2")) {
            writeWhenNull("CASE WHEN ", node);
            template(" THEN 2 ELSE 1 END", node);
            return true;
        }
        if (node.name().equals("CONCAT")) {
            writeConcatenation(node.operands());
            return true;
        }
        if (node.name().equals(Operators.CHAIN) && node.words().get(count - 2).equals("||")) {
            writeConcatenation(concatenated(node));
            return true;
        }
        if (node.name().equals("TO_CHAR") && count == 1) {
            writeCast(node.operand(0), "VARCHAR");
            return true;
        }
        if (node.name().equals("CAST") && count == 1 && node.words().get(0).contains("VARCHAR")) {
            String size = node.words().get(1);
            writeCast(node.operand(0), size.isEmpty() ? "VARCHAR" : "VARCHAR(" + size + ")");
            return true;
        }
        if (node.name().equals("INSTR") && count == 2) {
            sql.append("POSITION(");
            writeTextArgument(node, node.operand(1));
            sql.append(" IN ");
            writeOperand(node, node.operand(0));
            sql.append(')');
            return true;
        }
        String template = switch (node.name()) {
            case "NVL" -> "COALESCE(0, 1)";
            case "TO_NUMBER" -> count == 1 ? "CAST(0 AS NUMERIC(76, 38))" : "";
            default -> "";
        };
        template(template, node);
        return !template.isEmpty();
    }

    /** Writes the text with the node's operands in place of the digits 0 to 2. */
    private void template(String text, Node node) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '2') {
                write(node.operand(c - '0'));
            } else {
                sql.append(c);
            }
        }
    }

    /** The operands of the {@code ||}s that end a chain. What comes before them is one operand. */
    private static List<Node> concatenated(Node chain) {
        int start = Math.max(chain.words().lastIndexOf("+"), chain.words().lastIndexOf("-")) + 1;
        List<Node> parts =
                new ArrayList<>(chain.operands().subList(start, chain.operands().size()));
        if (start > 0) {
            List<Node> summed = chain.operands().subList(0, start + 1);
            List<String> operators = chain.words().subList(0, start);
            parts.set(
                    0,
                    Node.of(
                            Node.Kind.BUILTIN,
                            Operators.CHAIN,
                            summed,
                            operators,
                            chain.first(),
                            parts.get(0).end()));
        }
        return parts;
    }

    /** CONCAT, unlike PostgreSQL's {@code ||}, takes NULL as nothing. */
    private void writeConcatenation(List<Node> parts) {
        String separator = "NULLIF(CONCAT(";
        for (Node part : parts) {
            sql.append(separator);
            if (part.local() && part.kind() != Node.Kind.TEXT) {
                writeCast(part, "VARCHAR");
            } else {
                // A cast would drop the blanks that pad a CHAR.
                writeAsText(part, "CONCAT(%s, '')");
            }
            separator = ", ";
        }
        sql.append("), '')");
    }

    private void writeDecode(Node node) {
        int count = node.operands().size();
        sql.append("CASE");
        for (int i = 1; i + 1 < count; i += 2) {
            if (node.operand(i).isNull()) {
                writeWhenNull(" WHEN ", node);
            } else {
                template(" WHEN (0) IS NOT DISTINCT FROM ", node);
                write(node.operand(i));
            }
            sql.append(" THEN ");
            write(node.operand(i + 1));
        }
        if (count % 2 == 0) {
            sql.append(" ELSE ");
            write(node.operand(count - 1));
        }
        sql.append(" END");
    }

    /** Tests the first operand in process if it can, since PostgreSQL finds no type for {@code ? IS NULL}. */
    private void writeWhenNull(String when, Node call) {
        sql.append(when);
        if (call.operand(0).local()) {
            write(applied("IS NULL", call.operand(0)));
        } else {
            template("(0) IS NULL", call);
        }
    }

    private static Node applied(String builtin, Node operand) {
        return Node.of(Node.Kind.BUILTIN, builtin, List.of(operand), List.of(), operand.first(), operand.end());
    }

    private void writeQuery(Node query) {
        // A whole statement on H2 keeps its ROWNUM, which H2 reads as Oracle does.
        RowLimit limit = statement == null || postgres ? RowLimit.in(query, tokens) : null;
        if (limit == null) {
            copy(query, query.first(), query.end());
            return;
        }
        Node outerDropped = droppedCondition;
        droppedCondition = limit.condition();
        String fetch = " FETCH FIRST " + limit.rows() + " ROWS ONLY";
        if (limit.beforeGrouping()) {
            copy(query, query.first(), limit.fromIndex());
            sql.append(" FROM (SELECT * ");
            copy(query, limit.fromIndex(), limit.where().end());
            Token table = tokens.get(limit.where().first() - 2);
            sql.append(fetch)
                    .append(") ")
                    .append(table.isName() ? table.source() : "limited")
                    .append(' ');
            copy(query, limit.where().end(), query.end());
        } else {
            copy(query, query.first(), query.end());
            sql.append(fetch);
        }
        droppedCondition = outerDropped;
    }

    /** Writes a range of the node's tokens, and its operands where they stand among them. */
    private void copy(Node node, int first, int end) {
        int at = first;
        for (Node operand : node.operands()) {
            if (operand.first() >= first && operand.end() <= end) {
                copyTokens(at, operand.first());
                gap(operand.first());
                writeOperand(node, operand);
                at = operand.end();
                if (operand.kind() == Node.Kind.QUERY && lacksAlias(operand)) {
                    sql.append(") derived");
                    at++;
                }
            }
        }
        copyTokens(at, end);
    }

    /** PostgreSQL before 16 wants a name for every query in FROM. */
    private boolean lacksAlias(Node query) {
        if (query.first() < 2
                || !tokens.get(query.first() - 2).is("FROM")
                || !tokens.get(query.end()).is(")")) {
            return false;
        }
        Token next = tokens.get(query.end() + 1);
        return !next.isName() || next.is("WHERE") || next.is("ORDER") || next.is("GROUP") || next.is("FETCH");
    }

    private void copyTokens(int first, int end) {
        int at = first;
        while (at < end) {
            int dual = dualLength(at);
            if (dual == 0) {
                gap(at);
                sql.append(spelling(at));
            }
            at += Math.max(1, dual);
        }
    }

    /** The number of tokens in a FROM DUAL that starts here and names nothing else, or 0. */
    private int dualLength(int index) {
        Cursor cursor = new Cursor(tokens);
        cursor.backTo(index);
        return cursor.acceptFromDual() && !cursor.peek().is(",") ? cursor.index() - index : 0;
    }

    private String spelling(int index) {
        Token token = tokens.get(index);
        return switch (token.kind()) {
            case TEXT -> quoted(token.value());
            case QUOTED_NAME -> token.source();
            default ->
                switch (token.value()) {
                    case "<>" -> "<>";
                    // Whole numbers must not be divided as integers.
                    case "/" -> "* 1.0 /";
                    case "MINUS" -> "EXCEPT";
                    case "VARCHAR2", "NVARCHAR2" -> "VARCHAR";
                    case "NUMBER" -> tokens.get(index + 1).is("(") ? "NUMERIC" : "NUMERIC(76, 38)";
                    default -> token.source();
                };
        };
    }

    private void gap(int index) {
        char last = sql.isEmpty() ? ' ' : sql.charAt(sql.length() - 1);
        Token token = tokens.get(index);
        // A respelled token may start or end with a word where the original had a quote or parenthesis.
        boolean joinsWords = (Character.isLetterOrDigit(last) || last == '?') && token.kind() != Token.Kind.SYMBOL;
        if ((token.afterGap() || joinsWords) && last != ' ' && last != '(') {
            sql.append(' ');
        }
    }

    static String quoted(String text) {
        return text.isEmpty() ? "NULL" : "'" + text.replace("'", "''") + "'";
    }
}
