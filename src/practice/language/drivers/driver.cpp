// Calls a function for each case. The solution is included near the end, so that its macros affect little.
#include <cstdio>
#include <deque>
#include <iostream>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace judge_driver {

using Number = int;

template <class Result>
void show(std::FILE* file, const Result& result) {
    if constexpr (std::is_same_v<Result, bool>) {
        std::fputs(result ? "true" : "false", file);
    } else if constexpr (std::is_integral_v<Result>) {
        std::fprintf(file, "%lld", static_cast<long long>(result));
    } else if constexpr (std::is_floating_point_v<Result>) {
        std::fprintf(file, "%.1f", static_cast<double>(result));
    } else if constexpr (std::is_convertible_v<Result, std::string>) {
        std::fprintf(file, "\"%s\"", std::string(result).c_str());
    } else {
        std::fputs("an object", file);
    }
}

template <class Item>
void show(std::FILE* file, const std::vector<Item>& items) {
    std::fputs("[", file);
    for (std::size_t index = 0; index < items.size(); index++) {
        std::fputs(index ? ", " : "", file);
        show(file, items[index]);
    }
    std::fputs("]", file);
}

template <class Call>
void answer(Call call) {
    std::FILE* file = std::fopen("answer", "w");
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
        std::fputs("void", file);
    } else {
        show(file, call());
    }
    std::fputs("\n", file);
    std::fclose(file);
}

// Passes the sprints as the first of these lists that the function takes, or as a pointer into it.
template <class List, class... Others, class Call>
void pass(Call call, const std::vector<Number>& sprints) {
    if constexpr (std::is_invocable_v<Call, List&>) {
        List list(sprints.begin(), sprints.end());
        answer([&] { return call(list); });
    } else if constexpr (std::is_invocable_v<Call, typename List::value_type*>) {
        List list(sprints.begin(), sprints.end());
        answer([&] { return call(list.data()); });
    } else if constexpr (sizeof...(Others) == 0 || std::is_invocable_v<Call, List>) {
        answer([&] { return call(List(sprints.begin(), sprints.end())); });
    } else {
        pass<Others...>(call, sprints);
    }
}

template <class Call>
void serve(Call call, Number& n, Number& count) {
    // What was printed before a crash should be seen.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    while (std::getchar() != EOF) {
        std::FILE* file = std::fopen("input", "r");
        std::fscanf(file, "%d %d", &n, &count);
        std::vector<Number> sprints(count);
        for (Number& sprint : sprints) std::fscanf(file, "%d", &sprint);
        std::fclose(file);
        using std::vector;
        pass<vector<int>, vector<long>, vector<long long>, vector<unsigned>, vector<unsigned long>,
             vector<unsigned long long>, std::deque<int>>(call, sprints);
    }
}

}  // namespace judge_driver

#define main main_of_the_file
#include "solution.cpp"
#undef main

signed main() {
    judge_driver::Number n, count;
    judge_driver::serve([&](auto&& list) -> decltype(CALL) { return CALL; }, n, count);
}
