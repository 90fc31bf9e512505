"""The notebooks keep to one Korean term for each thing, and their asides stay folded."""

import re
from pathlib import Path

import nbformat
import pytest

from stepper.course import NOTEBOOKS, notebooks

NAMES = sorted({name.name for name in notebooks()})

# Each rejected pattern, with what to write in its place.
REJECTED = {
    "분류": "실제 범주",
    "몫": "책임도, or 비율",
    "무게": "가중치",
    "배수": "배율",
    r"(?<![가-힣])인자": "인수",
    "수위": "수면",
    "프[런론]티어": "대기열",
    "'전체'": "제약 없음",
    "내보[내낸](세요| 다음)": "`yield`하세요",
    "고리(가 붙| 없이)": "동그라미",
    r"노트북 \d": "5번 노트북",
    "방문 시간": "체류 시간",
    "실행마다": "실행 기록마다",
    "보기 전에": "결과를 확인하기 전에",
    "개마다": "클러스터마다 하나씩",
    "자기 중심점": "현재 할당된 중심점",
    "남은 점의": "수준 이상인 점, or 미할당 점",
    "표본 수|표본을 얻": "측정 지점 수",
    "분의 1만큼": "4/3배",
    r"(?<![가-힣])열(마다 (단위|커널|대역폭)|이 (하나|둘|많|적|몇|여섯|\d))": "변수",
}

# Each term, the notebook that introduces it, and what stands in brackets after it there.
GLOSSES = {
    "클러스터": ("00", "cluster, 군집"),
    "대기열": ("03", "frontier"),
    "단일 연결법": ("04b", "single linkage, 최단 연결법"),
    "완전 연결법": ("04b", "complete linkage, 최장 연결법"),
    "책임도": ("04c", "responsibility"),
    "커널 밀도 추정": ("05", "kernel density estimation"),
    "수준 집합": ("05", "level set"),
    "연결 집합": ("05", "connected component, 연결 성분"),
    "최빈값 함수": ("05", "mode function"),
    "들로네 삼각 분할": ("06", "Delaunay triangulation"),
    "클러스터 트리": ("06", "cluster tree"),
    "핵심부": ("06", "core"),
    "계곡의 강도": ("07", "valley measure"),
    "쌍 연결 그래프": ("07", "pairs graph"),
    "실제 범주": ("08", "class"),
    "정오표": ("08", "confusion table, 혼동 행렬"),
}


def text(name):
    return "\n\n".join(cell.source for cell in nbformat.read(NOTEBOOKS / name, 4).cells)


@pytest.mark.parametrize("name", NAMES)
def test_no_rejected_korean_term_is_used(name):
    korean = text(Path("ko", name))
    found = {
        hit[0]: right for wrong, right in REJECTED.items() if (hit := re.search(wrong, korean))
    }
    assert found == {}


def test_only_a_kernel_is_called_a_mound():
    assert [name for name in NAMES if "언덕" in text(Path("ko", name))] == ["05-density.ipynb"]


@pytest.mark.parametrize("term", GLOSSES)
def test_a_korean_term_comes_with_its_english(term):
    number, gloss = GLOSSES[term]
    [name] = [name for name in NAMES if name.startswith(f"{number}-")]
    assert f"{term}({gloss})" in text(Path("ko", name)).replace("**", "")


@pytest.mark.parametrize("name", NAMES)
def test_remarks_on_the_lecture_notes_are_folded(name):
    counts = []
    for path, opening in ((name, "If your notes say"), (Path("ko", name), "강의 노트에")):
        source = text(path)
        counts.append(source.count(f"<details>\n<summary>{opening}"))
        assert len(re.findall(f'(?<!"){opening}', source)) == counts[-1]
        assert source.count("<details>") == source.count("</details>")
        # Markdown is not rendered there.
        assert not re.search(r"<summary>.*[$*`].*</summary>", source)
    assert counts[0] == counts[1]
