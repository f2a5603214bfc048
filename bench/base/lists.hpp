#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <type_traits>
#include <vector>

namespace study {

template <class T, class Value>
bool contains(const std::vector<T>& list, const Value& value) {
  return std::find(list.begin(), list.end(), value) != list.end();
}

// The first pointer that passes the test, or null.
template <class T, class Test>
const T* first_where(const std::vector<const T*>& list, const Test& test) {
  const auto found = std::find_if(list.begin(), list.end(), test);
  return found == list.end() ? nullptr : *found;
}

template <class T, class Test>
std::vector<T> all_where(std::vector<T> list, const Test& test) {
  std::erase_if(list, [&](const T& item) { return !test(item); });
  return list;
}

template <class List, class Function>
auto mapped(const List& list, const Function& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *list.begin()))>> results;
  results.reserve(list.size());
  for (const auto& item : list) results.push_back(std::invoke(function, item));
  return results;
}

template <class T>
std::vector<T> at_most(std::size_t count, std::vector<T> list) {
  if (list.size() > count) list.erase(list.begin() + count, list.end());
  return list;
}

// The items with each key, in the order in which the keys first appear.
template <class T, class Key>
std::vector<std::vector<T>> grouped(const std::vector<T>& list, const Key& key) {
  std::vector<std::vector<T>> groups;
  std::map<std::decay_t<decltype(key(list.front()))>, std::size_t> positions;
  for (const T& item : list) {
    const auto [found, added] = positions.try_emplace(key(item), groups.size());
    if (added) groups.emplace_back();
    groups[found->second].push_back(item);
  }
  return groups;
}

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <class T>
std::vector<T> chained(const std::vector<std::vector<T>>& lists) {
  std::vector<T> all;
  for (const auto& list : lists) append(all, list);
  return all;
}

template <class T>
void add_once(std::vector<T>& list, const T& value) {
  if (!contains(list, value)) list.push_back(value);
}

}  // namespace study
