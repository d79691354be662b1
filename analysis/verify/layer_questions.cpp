#include "analysis/verify/paged_layer.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace plybase {
namespace {

void answer_from(Page& page, ClassQuestion& question) {
  const std::optional<std::size_t> index = page.find(question.canonical);
  if (!index) return;
  page.mark_reached(*index);
  question.answer = page.values(*index);
}

}  // namespace

bool try_to_answer(const PagedLayer& layer, ClassQuestion& question) {
  if (layer.pages() == 0) return true;
  Page* page = layer.in_memory(layer.page_of(question.canonical));
  if (page != nullptr) answer_from(*page, question);
  return page != nullptr;
}

void answer_all(const PagedLayer& layer, const std::vector<ClassQuestion*>& questions) {
  if (questions.empty()) return;
  std::vector<std::uint32_t> pages(questions.size());
  tbb::parallel_for(std::size_t{0}, questions.size(),
                    [&](std::size_t i) { pages[i] = layer.page_of(questions[i]->canonical); });
  std::vector<std::size_t> starts(layer.pages() + 1);
  for (const std::uint32_t page : pages) ++starts[page];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<ClassQuestion*> by_page(questions.size());
  for (std::size_t i = 0; i < questions.size(); ++i) by_page[--starts[pages[i]]] = questions[i];

  tbb::parallel_for(std::size_t{0}, layer.pages(), [&](std::size_t number) {
    if (starts[number] == starts[number + 1]) return;
    const auto page = layer.load(number);
    for (std::size_t i = starts[number]; i < starts[number + 1]; ++i)
      answer_from(*page, *by_page[i]);
    layer.save_marks(number, *page);
  });
}

}  // namespace plybase
