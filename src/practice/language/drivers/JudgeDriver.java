import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

/** Calls a method for each case. Its arguments are the class, the method and what to pass. */
public class JudgeDriver {
    public static void main(String[] args) throws Exception {
        InputStream requests = System.in;
        System.setIn(new ByteArrayInputStream(new byte[0]));
        String[] roles = args[2].split(",");
        Method method = find(Class.forName(args[0]), args[1], roles.length);
        while (requests.read() >= 0) {
            List<String> lines = Files.readAllLines(Paths.get("input"));
            Object[] values = arguments(method, roles, lines);
            try {
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                Object result = method.invoke(isStatic ? null : create(method.getDeclaringClass()), values);
                System.out.flush();
                Files.write(Paths.get("answer"), (show(result) + "\n").getBytes("UTF-8"));
            } catch (InvocationTargetException thrown) {
                thrown.getCause().printStackTrace();
                System.exit(1);
            }
        }
        System.exit(0);
    }

    /** The lines of a case are n, the count, and then the sprints. */
    static Object[] arguments(Method method, String[] roles, List<String> lines) throws Exception {
        Object[] values = new Object[roles.length];
        for (int index = 0; index < roles.length; index++) {
            boolean isLong = isLong(method.getGenericParameterTypes()[index]);
            if (roles[index].equals("n")) {
                values[index] = number(lines.get(0), isLong);
            } else if (roles[index].equals("count")) {
                values[index] = number(lines.get(1), isLong);
            } else {
                values[index] = list(lines.subList(2, lines.size()), method.getParameterTypes()[index], isLong);
            }
        }
        return values;
    }

    static Method find(Class<?> owner, String name, int parameters) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == parameters && !method.isBridge()) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    static Object create(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    static boolean isLong(Type type) {
        return type.getTypeName().matches(".*\\b[lL]ong\\b.*");
    }

    static Object number(String digits, boolean isLong) {
        return isLong ? (Object) Long.valueOf(digits) : (Object) Integer.valueOf(digits);
    }

    static Object list(List<String> sprints, Class<?> kind, boolean isLong) throws Exception {
        if (kind.isArray()) {
            Object array = Array.newInstance(kind.getComponentType(), sprints.size());
            for (int index = 0; index < sprints.size(); index++) {
                Array.set(array, index, number(sprints.get(index), isLong));
            }
            return array;
        }
        Collection<Object> list = emptyCollection(kind);
        for (String sprint : sprints) list.add(number(sprint, isLong));
        return list;
    }

    @SuppressWarnings("unchecked")
    static Collection<Object> emptyCollection(Class<?> kind) throws Exception {
        if (kind.isAssignableFrom(ArrayList.class)) return new ArrayList<>();
        if (kind.isInterface()) return new LinkedList<>();
        return (Collection<Object>) kind.getConstructor().newInstance();
    }

    static String show(Object result) {
        if (result instanceof CharSequence || result instanceof Character) return "\"" + result + "\"";
        // Inside an array, the result is shown by its contents even if it is an array itself.
        String bracketed = Arrays.deepToString(new Object[] {result});
        return bracketed.substring(1, bracketed.length() - 1);
    }
}
