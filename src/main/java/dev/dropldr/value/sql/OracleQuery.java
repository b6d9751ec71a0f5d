package dev.dropldr.value.sql;

import dev.dropldr.value.DateTime;
import dev.dropldr.value.DateTimeKind;
import dev.dropldr.value.OracleError;
import dev.dropldr.value.Values;
import java.math.BigDecimal;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole statement that holds a query, respelt so that PostgreSQL or H2 follows Oracle's rules for expressions. */
public final class OracleQuery {
    private final List<Token> tokens;
    private final Scope scope;
    private final Tables tables;
    private final Node statement;
    private final QueryTypes types;
    private final QueryWriter writer;
    private final QueryExpressions expressions;

    /**
     * What is known of the statement's tables.
     *
     * @param columns the types of those that it reads, in upper case by {@code NAME} and by {@code ALIAS.NAME}
     * @param filled the types of the columns that an INSERT fills
     */
    public record Tables(Map<String, Type> columns, List<Type> filled, boolean onPostgres) {}

    private OracleQuery(List<Token> tokens, Node statement, Scope scope, Tables tables) {
        this.tokens = tokens;
        this.statement = statement;
        this.scope = scope;
        this.tables = tables;
        types = new QueryTypes(tokens, statement, tables.columns(), this::localType);
        writer = new QueryWriter(tokens, types, tables.onPostgres(), this);
        expressions = new QueryExpressions(this, types);
    }

    /** A statement that cannot be read here comes back as it is. */
    public static String respell(String sql, int depthMax, Scope scope, Tables tables) {
        try {
            List<Token> tokens = new Lexer(sql, depthMax).tokens();
            Cursor cursor = new Cursor(tokens);
            Node query = new QueryParser(cursor, new Parser(cursor)).query();
            boolean whole = cursor.atEnd() && tokens.stream().noneMatch(token -> token.kind() == Token.Kind.BIND);
            return whole ? new OracleQuery(tokens, query, scope, tables).writer.select(query) : sql;
        } catch (OracleError unknownSyntax) {
            return sql;
        }
    }

    boolean isForPostgres() {
        return writer.isForPostgres();
    }

    int year() {
        return scope.now().getYear();
    }

    String sql(Node node) {
        return writer.render(node);
    }

    /** Null if the database reads the node as Oracle does. */
    @Nullable
    String respell(Node node) {
        String literal = node.local() ? literal(node) : null;
        return literal != null ? literal : expressions.respell(node);
    }

    /** An operand of a node that is copied as it stands, converted if Oracle would convert it. */
    String operand(Node parent, Node operand) {
        boolean stored = parent.first() == statement.first() && parent.kind() == Node.Kind.QUERY;
        String sql = expressions.as(stored ? storedAs(operand) : types.wanted(parent, operand), operand);
        // PostgreSQL would name these after a column in them, and ORDER BY that column would then sort by them.
        boolean misnamed = isForPostgres() && !operand.local() && (sql.startsWith("CASE") || sql.startsWith("CAST("));
        return misnamed && isUnnamedItem(parent, operand) ? sql + " AS " + label(operand) : sql;
    }

    private boolean isUnnamedItem(Node query, Node item) {
        boolean selected = false;
        int depth = 0;
        for (Token token : tokens.subList(query.first(), item.first())) {
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            selected = depth > 0 ? selected : token.is("SELECT") || (selected && !token.is("FROM"));
        }
        Token next = tokens.get(item.end());
        return selected && depth == 0 && (next.is(",") || next.is("FROM"));
    }

    private String label(Node item) {
        String written = tokens.subList(item.first(), item.end()).stream()
                .map(Token::source)
                .collect(Collectors.joining());
        return '"' + written.replace("\"", "").toUpperCase(Locale.ROOT) + '"';
    }

    /** The type of the column that an INSERT's first SELECT puts this in. */
    private Type storedAs(Node item) {
        List<Type> filled = tables.filled();
        List<Node> items = statement.operands();
        int place = -1;
        for (int i = 0; i < Math.min(filled.size(), items.size()); i++) {
            Token before = tokens.get(items.get(i).first() - 1);
            boolean listed = i == 0 ? before.is("SELECT") || before.is("DISTINCT") : before.is(",");
            if (!listed || tokens.get(items.get(i).end() - 1).is("*")) {
                break;
            }
            place = items.get(i).first() == item.first() ? i : place;
            if (i == filled.size() - 1 && place >= 0) {
                return filled.get(place);
            }
        }
        return Type.UNKNOWN;
    }

    private Type localType(Node node) {
        try {
            return new Compiler(tokens, scope).compile(node).type();
        } catch (OracleError leftToDatabase) {
            return Type.UNKNOWN;
        }
    }

    /** The value of a node that names no column, as a literal; null if it has none that is the same for every row. */
    @Nullable
    String literal(Node node) {
        try {
            Term term = new Compiler(tokens, scope).compile(node);
            return term.constant() ? literalOf(term.code().evaluate()) : null;
        } catch (OracleError leftToDatabase) {
            return null;
        }
    }

    private static @Nullable String literalOf(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return QueryWriter.quoted(value == null ? "" : (String) value);
        }
        if (value instanceof BigDecimal) {
            return "(" + new BigDecimal(Values.toText(value)).toPlainString() + ")";
        }
        if (value instanceof DateTime time && time.offset() == null) {
            String text = time.local().format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
            return "CAST('" + text + "' AS TIMESTAMP" + (time.kind() == DateTimeKind.DATE ? "(0))" : ")");
        }
        return value instanceof Boolean truth ? "(1 = " + (truth ? "1)" : "0)") : null;
    }
}
